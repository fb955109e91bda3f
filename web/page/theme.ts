import type { ThemeName } from "../../src/plot/drawing/colours.js";
import { button } from "./dom.js";

export const currentTheme = (): ThemeName => (document.documentElement.dataset.theme === "dark" ? "dark" : "light");

const STORAGE_KEY = "nimber-theme";

/** A browser that blocks site data throws here, and then the choice lasts only as long as the page. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** The page follows the system's setting. The button overrides it, until it is pressed back to that setting. */
export function followTheme(onChange: () => void): void {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = (): ThemeName => (systemIsDark.matches ? "dark" : "light");
  let chosen = withStorage((storage) => storage.getItem(STORAGE_KEY));
  const apply = (): void => {
    document.documentElement.dataset.theme = chosen || systemTheme();
    button("theme").ariaPressed = String(currentTheme() === "dark");
    onChange();
  };
  systemIsDark.onchange = apply;
  button("theme").onclick = () => {
    const wanted = currentTheme() === "light" ? "dark" : "light";
    chosen = wanted === systemTheme() ? "" : wanted;
    withStorage((storage) => storage.setItem(STORAGE_KEY, chosen ?? ""));
    apply();
  };
  apply();
}
