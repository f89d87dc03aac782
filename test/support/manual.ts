/** Output as the manual shows it: its lines in order, with … for whatever is left out. */
export function patternOf(shown) {
  const literal = (text) =>
    text
      .trim()
      .replaceAll(/[$()*+.?[\\\]^{|}]/g, String.raw`\$&`)
      .replaceAll(/\s+/g, String.raw`\s+`);
  return new RegExp(shown.split('…').map(literal).join('[^]*'));
}
