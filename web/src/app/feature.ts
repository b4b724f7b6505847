// What a feature can add to the app, and how a page finds out what the features added.
import type { LucideIcon } from "lucide-react";
import { type ComponentType, createContext, use } from "react";

export interface Place {
  label: string;
  icon: LucideIcon;
  /** An address, or what to do for a place that has none. */
  to: string | (() => void);
  /** Other addresses that count as this place. */
  within?: RegExp;
  shortcut?: string;
  /** Where it sits in the sidebar, if it does. */
  sidebar?: "top" | "foot";
  /** On a phone it has a tab. Other places are under More, and in Search. */
  tab?: boolean;
}

/** Something to do, which Search offers. */
export interface Action {
  label: string;
  icon: LucideIcon;
  run(): void;
}

export interface SettingsSection {
  /** Its address is /settings/<name>. */
  name: string;
  label: string;
  /** What else Search finds it by. */
  words?: string;
  icon: LucideIcon;
  Content: ComponentType;
}

export interface Feature {
  pages?: { path: string; Content: ComponentType }[];
  places?: Place[];
  actions?: Action[];
  settings?: SettingsSection[];
  /** Lists in the sidebar, under the places. */
  sidebar?: ComponentType[];
  /** Parts of the panel beside a conversation. */
  panel?: ComponentType[];
  /** Cards on the first page, under the message box. */
  home?: ComponentType[];
  /** Mounted above every page: banners, dialogs and shortcuts. */
  everywhere?: ComponentType[];
}

export const Features = createContext<Feature[]>([]);

/** Everything of one kind that the features add, in the order of their list. */
export function useParts<Kind extends keyof Feature>(kind: Kind): NonNullable<Feature[Kind]> {
  return use(Features).flatMap<unknown>((feature) => feature[kind] ?? []) as never;
}
