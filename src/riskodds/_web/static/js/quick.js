export function quickView() {
  return () => {};
}
