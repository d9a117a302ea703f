"""Players, and matches between them.

simple, strong  The built-in players `random`, `greedy` and `strong`.
turtle, raider  Two more, which play in the styles of people.
habits          The rules of thumb that those two share.
named           What a name on the command line means: a built-in player, a function or a command.
match           `match` itself, which checks what it is given and adds up the scores.
terms           What all the games of a match share, and what is kept of each game.
host            Seats the players, and plays games one after another in one process.
cores           Shares the games among several processes, each with a host of its own.
outside         Bots that play from another process: programs, and functions in Python files.
python_bot      The process in which a function from a Python file runs.
processes       Talking to a process with a time limit, and ending it with all that it started.
timing          How long a move may take, and the clock for a function that is handed to `match`.
printing        Keeps what a bot prints from steering the terminal.
serving         `risk bot`, which lets another engine seat one of our players.

`riskodds.play` must load in a browser, which has no processes. So `cores` and `outside` are
imported only by a match that needs them.
"""
