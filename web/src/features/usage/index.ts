// What models have used and cost.
import type { Feature } from "@/app/feature";

export const usage: Feature = {};
