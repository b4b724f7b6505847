// Renders the components that the features add to one spot on the screen.
import { Boundary } from "@/ui/Boundary";
import { useParts } from "./feature";

export function Slot({ name }: { name: "sidebar" | "panel" | "home" | "everywhere" }) {
  return useParts(name).map((Part, index) => (
    <Boundary key={index}>
      <Part />
    </Boundary>
  ));
}
