/** What this browser remembers. Where storage is switched off, it lasts until the page is left. */

const fallback = new Map<string, string>();

export function recall(key: string): string {
  try {
    return fallback.get(key) ?? localStorage.getItem(`starledger.${key}`) ?? "";
  } catch {
    return "";
  }
}

export function remember(key: string, value: string): void {
  try {
    if (value) localStorage.setItem(`starledger.${key}`, value);
    else localStorage.removeItem(`starledger.${key}`);
    fallback.delete(key);
  } catch {
    fallback.set(key, value);
  }
}

export function rememberedKeys(prefix: string): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`starledger.${prefix}`));
    return keys.map((key) => key.slice("starledger.".length)).sort();
  } catch {
    return [];
  }
}
