// The ways to get about: a sidebar on a wide screen, and tabs with a More page on a phone.
import { Ellipsis, SquarePen } from "lucide-react";
import { Link } from "wouter";
import { NavLink } from "@/ui/NavLink";
import { Orb } from "@/ui/Orb";
import { Page } from "@/ui/Page";
import { t } from "@/ui/text";
import { type Place, useParts } from "./feature";
import css from "./Shell.module.css";
import { Slot } from "./Slot";

function Places({ where, className }: { where(place: Place): unknown; className?: string }) {
  return useParts("places")
    .filter(where)
    .map(({ label, icon: Icon, to, within, shortcut }) => (
      <NavLink key={label} to={to} within={within} className={className}>
        <Icon aria-hidden />
        <span>{label}</span>
        {shortcut && <kbd>{shortcut}</kbd>}
      </NavLink>
    ));
}

export function Sidebar() {
  const fresh = t("New conversation");
  return (
    <nav className={css.sidebar} aria-label={t("Sidebar")}>
      <div className={css.brand}>
        <Orb size={22} />
        <Link href="/" className={css.name}>
          {t("Kith")}
        </Link>
        <Link href="/" className="button quiet icon" aria-label={fresh} title={fresh}>
          <SquarePen aria-hidden />
        </Link>
      </div>
      <Places where={(place) => place.sidebar === "top"} />
      <div className={css.lists}>
        <Slot name="sidebar" />
      </div>
      <Places where={(place) => place.sidebar === "foot"} />
    </nav>
  );
}

export function TabBar() {
  const underMore = useParts("places").flatMap(({ tab, to }) =>
    !tab && typeof to === "string" ? [to] : [],
  );
  return (
    <nav className={css.tabs} aria-label={t("Tabs")}>
      <Places where={(place) => place.tab} className={css.tab} />
      <NavLink to="/more" within={new RegExp(`^(${underMore.join("|")})`)} className={css.tab}>
        <Ellipsis aria-hidden />
        {t("More")}
      </NavLink>
    </nav>
  );
}

export function MorePage() {
  return (
    <Page title={t("More")}>
      <div>
        <Places where={(place) => !place.tab} />
      </div>
    </Page>
  );
}
