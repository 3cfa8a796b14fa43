import { useLayoutEffect, useState, useSyncExternalStore } from "react";
import type { Theme } from "../map/palette";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function subscribe(onChange: () => void): () => void {
  prefersDark.addEventListener("change", onChange);
  return () => prefersDark.removeEventListener("change", onChange);
}

/** The system's theme until the user switches it, and the function that does so. */
export function useTheme(): [Theme, () => void] {
  const system = useSyncExternalStore(subscribe, () => (prefersDark.matches ? "dark" : "light"));
  const [chosen, setChosen] = useState<Theme>();
  const theme = chosen ?? system;
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return [theme, () => setChosen(theme === "dark" ? "light" : "dark")];
}
