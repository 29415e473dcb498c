/** @returns {import("../types").Script} */
export function mount() {
  return {};
}
