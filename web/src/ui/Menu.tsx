// A menu of actions behind a "more" button.
import * as Radix from "@radix-ui/react-dropdown-menu";
import { Ellipsis, type LucideIcon } from "lucide-react";
import { useRef } from "react";
import { IconButton } from "./Button";
import css from "./Menu.module.css";

export interface MenuItem {
  label: string;
  icon: LucideIcon;
  run(): void;
}

export function Menu({ label, items }: { label: string; items: MenuItem[] }) {
  const chosen = useRef<MenuItem>(undefined);

  // The action waits until focus is back on the button, so a dialog can return it there.
  function afterClose() {
    if (chosen.current) setTimeout(chosen.current.run);
    chosen.current = undefined;
  }

  return (
    // A modal menu injects a <style>, which the content security policy forbids.
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>
        <IconButton icon={Ellipsis} label={label} />
      </Radix.Trigger>
      <Radix.Content className={css.menu} align="end" sideOffset={6} onCloseAutoFocus={afterClose}>
        {items.map((item) => (
          <Radix.Item
            key={item.label}
            className={css.item}
            onSelect={() => {
              chosen.current = item;
            }}
          >
            <item.icon aria-hidden />
            {item.label}
          </Radix.Item>
        ))}
      </Radix.Content>
    </Radix.Root>
  );
}
