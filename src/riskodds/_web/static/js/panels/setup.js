export function setupPanel() {
  return { draw: () => ({}), choose() {} };
}
