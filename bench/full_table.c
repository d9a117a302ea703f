/* The baseline: the usual method, which fills a table of every (attackers, defenders). */

#include <stdlib.h>

/* rolls[i][j][lost] is the chance that i + 1 dice against j + 1 cost the attacker `lost`.
   Fills wins[a] and losses[d] with the chance of each ending. Returns 0 if memory runs out. */
int full_table(int attackers, int defenders, const double rolls[3][2][3], double *wins,
               double *losses) {
    size_t width = (size_t)defenders + 1;
    double *table = calloc((attackers + 1) * width, sizeof(double));
    if (!table) return 0;
    table[attackers * width + defenders] = 1;
    for (int a = attackers; a > 1; a--) {
        int attack_dice = a > 3 ? 3 : a - 1;
        for (int d = defenders; d > 0; d--) {
            double chance = table[a * width + d];
            if (chance == 0) continue;
            int defend_dice = d > 1 ? 2 : 1;
            int pairs = attack_dice < defend_dice ? attack_dice : defend_dice;
            for (int lost = 0; lost <= pairs; lost++)
                table[(a - lost) * width + d - (pairs - lost)] +=
                    chance * rolls[attack_dice - 1][defend_dice - 1][lost];
        }
        wins[a] = table[a * width];
    }
    for (int d = 1; d <= defenders; d++) losses[d] = table[width + d];
    free(table);
    return 1;
}
