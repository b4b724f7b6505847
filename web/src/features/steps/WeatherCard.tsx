// The weather at a place: now, by the hour and by the day.
import {
  Cloud,
  CloudDrizzle,
  CloudFog,
  CloudLightning,
  CloudMoon,
  CloudRain,
  CloudSnow,
  CloudSun,
  Droplet,
  type LucideIcon,
  Moon,
  Sun,
} from "lucide-react";
import type { Schemas } from "@/app/api";
import { Card } from "@/ui/Card";
import { facts, percent } from "@/ui/format";
import { t } from "@/ui/text";
import css from "./WeatherCard.module.css";

type Weather = Schemas["Weather"];

const SKIES: Record<Weather["sky"], { words: string; day: LucideIcon; night?: LucideIcon }> = {
  clear: { words: t("Clear"), day: Sun, night: Moon },
  partly_cloudy: { words: t("Partly cloudy"), day: CloudSun, night: CloudMoon },
  cloudy: { words: t("Cloudy"), day: Cloud },
  fog: { words: t("Fog"), day: CloudFog },
  drizzle: { words: t("Drizzle"), day: CloudDrizzle },
  rain: { words: t("Rain"), day: CloudRain },
  snow: { words: t("Snow"), day: CloudSnow },
  storm: { words: t("Thunderstorm"), day: CloudLightning },
};

const degrees = (value: number) => `${Math.round(value) || 0}°`; // never "-0°"

/** The date or time as it is written, which is the place's own, whatever this browser's zone. */
function there(iso: string, parts: Intl.DateTimeFormatOptions): string {
  const written = new Date(iso.includes("T") ? `${iso.slice(0, 19)}Z` : iso);
  return written.toLocaleString(undefined, { ...parts, timeZone: "UTC" });
}

export default function WeatherCard({ weather }: { weather: Weather }) {
  const { place, sky, hours, days } = weather;
  const { words, day, night } = SKIES[sky];
  const Icon = (!weather.is_day && night) || day;
  const metric = weather.units === "metric";
  const wind = { speed: Math.round(weather.wind) };

  return (
    <Card className={css.card} role="group" aria-label={t("Weather in {{place}}", { place })}>
      <div className={css.head}>
        <h2 className="eyebrow">{place}</h2>
        {hours[0] && (
          <span>
            {t("{{time}}, local time", {
              time: there(hours[0].time, { weekday: "long", hour: "numeric", minute: "2-digit" }),
            })}
          </span>
        )}
      </div>
      <div className={css.now}>
        <p className={css.temperature}>
          {degrees(weather.temperature)}
          <small>{metric ? t("C") : t("F")}</small>
        </p>
        <p>
          <strong>{words}</strong>
          <span className="hint">
            {facts(
              t("Feels like {{degrees}}", { degrees: degrees(weather.feels_like) }),
              metric
                ? t("Wind\u00a0{{speed}}\u00a0km/h", wind)
                : t("Wind\u00a0{{speed}}\u00a0mph", wind),
              t("Humidity\u00a0{{share}}", { share: percent(weather.humidity) }),
            )}
          </span>
        </p>
        <Icon data-sky={sky} aria-hidden />
      </div>
      {hours.length > 1 && <Hours hours={hours} />}
      <ol className={css.days} aria-label={t("The coming days")}>
        {days.map((each) => (
          <Day key={each.date} {...each} />
        ))}
      </ol>
      <a className={css.credit} href="https://open-meteo.com/" target="_blank" rel="noreferrer">
        {t("Weather data by Open-Meteo.com")}
      </a>
    </Card>
  );
}

const LABEL_EVERY = 3; // hours
const HEIGHT = 120; // px, as in the style sheet
const CURVE = { top: 24, bottom: 72 };
const TALLEST_BAR = 24;
const FLATTEST = 6; // degrees; a steady day must not be drawn as a wild one

function Hours({ hours }: { hours: Weather["hours"] }) {
  const temperatures = hours.map((hour) => hour.temperature);
  const [low, high] = [Math.min(...temperatures), Math.max(...temperatures)];
  const wettest = hours.reduce((a, b) => ((b.rain_chance ?? 0) > (a.rain_chance ?? 0) ? b : a));
  const y = (temperature: number) =>
    CURVE.top +
    ((high - temperature) / Math.max(high - low, FLATTEST)) * (CURVE.bottom - CURVE.top);
  const across = (hour: number) => `${(hour / hours.length) * 100}%`;
  const line = temperatures.map((value, index) => `${index + 0.5},${y(value)}`).join(" ");
  const floor = HEIGHT - 18;

  const summary = facts(
    t("Over {{hours}} hours: from {{low}} to {{high}}", {
      hours: hours.length,
      low: degrees(low),
      high: degrees(high),
    }),
    !!wettest.rain_chance &&
      t("Rain is likeliest at {{time}}: {{chance}}", {
        time: there(wettest.time, { timeStyle: "short" }),
        chance: percent(wettest.rain_chance),
      }),
  );
  return (
    <figure className={css.hours}>
      <svg role="img" aria-label={summary} width="100%" height={HEIGHT}>
        {/* Only the curve stretches with the card. Text keeps its size. */}
        <svg viewBox={`0 0 ${hours.length} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden>
          <polygon points={`0.5,${floor} ${line} ${hours.length - 0.5},${floor}`} />
          <polyline points={line} />
        </svg>
        {hours.map(({ time, temperature, rain_chance }, index) => {
          const height = ((rain_chance ?? 0) / 100) * TALLEST_BAR;
          return (
            <g key={time}>
              <rect
                x={across(index + 0.2)}
                y={floor - height}
                width={across(0.6)}
                height={height}
              />
              {index % LABEL_EVERY === 1 && (
                <>
                  <text className={css.reading} x={across(index + 0.5)} y={y(temperature) - 9}>
                    {degrees(temperature)}
                  </text>
                  <text x={across(index + 0.5)} y={HEIGHT - 2}>
                    {there(time, { hour: "numeric" })}
                  </text>
                </>
              )}
            </g>
          );
        })}
      </svg>
      <figcaption aria-hidden>
        <span data-key="temperature">{t("Temperature")}</span>
        <span data-key="rain">
          {t("Chance of rain, up to {{chance}}", { chance: percent(wettest.rain_chance ?? 0) })}
        </span>
      </figcaption>
    </figure>
  );
}

function Day({ date, sky, low, high, rain_chance: chance }: Weather["days"][number]) {
  const { words, day: Icon } = SKIES[sky];
  return (
    <li>
      <span>{there(date, { weekday: "short" })}</span>
      <Icon data-sky={sky} role="img" aria-label={words} aria-hidden={false} />
      <span className="unseen">{t("High")}</span>
      <strong>{degrees(high)}</strong>
      <span className="unseen">{t("Low")}</span>
      <span>{degrees(low)}</span>
      {chance !== null && chance >= 20 && (
        <small>
          <Droplet role="img" aria-label={t("Chance of rain")} aria-hidden={false} />
          {percent(chance)}
        </small>
      )}
    </li>
  );
}
