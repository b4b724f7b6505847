// How each reply came about.
import type { Feature } from "@/app/feature";

export const runs: Feature = {};
