export function diceView() {
  return () => {};
}
