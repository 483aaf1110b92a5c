/** Names, as people type them and as the record has them. */

/** On one line, with single spaces. */
export function tidied(name: string): string {
  const visible = name.normalize("NFC").replace(/[\u00ad\u200b\u2060\ufeff]/g, "");
  return visible.replace(/\s+/g, " ").trim();
}

/** What two spellings of one name have in common. Going through both cases folds a ß, but must spare a ı. */
export function folded(name: string): string {
  const plain = tidied(name).normalize("NFKC");
  const straight = plain.replace(/[\u2018\u2019]/g, "'").replace(/[\u201c\u201d]/g, '"');
  return straight.replace(/[^\u0131]+/g, (run) => run.toLowerCase().toUpperCase());
}
