// What "Allowed" comes to for a tool, in words. It follows the gate's table of effects and modes.
import type { Schemas } from "@/app/api";
import { t } from "@/ui/text";

export function allowedMeans(effect: Schemas["ToolRow"]["effect"], mode = "ask"): string {
  const asks = t("Allowed: it still asks first, in this mode.");
  const unlessMisled = t("Allowed: it goes ahead, unless Kith has read outside text.");
  switch (effect) {
    case "look":
      return t("Allowed: it never asks.");
    case "fetch":
      return t("Allowed: it goes ahead, unless it could carry something of yours away.");
    case "read":
      return t("Allowed: it goes ahead in your workspace.");
    case "note":
      return unlessMisled;
    case "edit":
    case "contained":
      return mode === "ask" ? asks : unlessMisled;
    case "act":
      return mode === "auto" ? unlessMisled : asks;
    case "reach":
      return t("Allowed: it still asks, unless you allowed exactly that.");
    case "critical":
      return t("Allowed: it still asks every time, with your PIN if you have one.");
    case null:
      return mode === "ask"
        ? asks
        : t("Allowed: it goes ahead within your workspace, unless Kith has read outside text.");
  }
}
