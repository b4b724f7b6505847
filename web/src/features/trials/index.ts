// Testing and comparing models.
import type { Feature } from "@/app/feature";

export const trials: Feature = {};
