// Finds the "@", "#" or "/" that the student is completing at the caret.

const SIGN = /(?<![^\s([{"'„“«,;])[@#/]/g;
const QUERIES = { "/": /^[\p{L}_]*$/u, "@": /^([^\s#@].{0,80})?$/u, "#": /^([^\s#@].{0,80})?$/u };
const AMOUNT = /\d ?\p{L}{0,4} $/u;

export function triggerAt(editor) {
  const { selectionStart: end, selectionEnd } = editor.field;
  const before = editor.text.slice(0, end);
  const start = [...before.matchAll(SIGN)].at(-1)?.index;
  if (start === undefined || end !== selectionEnd) return null;
  if (editor.chips().some((chip) => chip.start < end && start < chip.end)) return null;
  const [sign, query] = [before[start], before.slice(start + 1)];
  if (!QUERIES[sign].test(query)) return null;
  // "#1" and "5 /d" are most likely prose, so Enter must not turn them into a pick.
  const doubtful =
    sign === "/" ? query.length < 3 && AMOUNT.test(before.slice(0, start)) : /^\d+(\s|$)/.test(query);
  return { start, end, sign, query, doubtful, spaced: /\s/.test(query) };
}
