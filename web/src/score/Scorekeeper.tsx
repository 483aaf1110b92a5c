export function Scorekeeper() {
  return null;
}
