export function luckView() {
  return () => {};
}
