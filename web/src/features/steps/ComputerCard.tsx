// How this computer is doing: a gauge for each thing that can run out, and a bar for each core.
import type { Schemas } from "@/app/api";
import { Card } from "@/ui/Card";
import { percent, size, span } from "@/ui/format";
import { t } from "@/ui/text";
import css from "./ComputerCard.module.css";

const NEARLY_OUT = 90; // per cent
const AS_SOLD = 1e9 / 2 ** 30; // a gigabyte of memory is a power of two

export default function ComputerCard({ computer }: { computer: Schemas["Computer"] }) {
  const { cores, memory, disks, battery } = computer;
  const busy = cores.reduce((sum, core) => sum + core, 0) / (cores.length || 1);
  const across = (core: number) => `${(core / cores.length) * 100}%`;
  const filled = ({ used, total }: Schemas["Gauge"], scale = 1) => ({
    share: (used / total) * 100,
    about: t("{{free}} free of {{total}}", {
      free: size((total - used) * scale),
      total: size(total * scale),
    }),
  });

  return (
    <Card role="group" aria-label={t("This computer")}>
      <div className={css.head}>
        <h2 className="eyebrow">{t("This computer")}</h2>
        <span>{t("On for {{time}}", { time: span(computer.uptime_seconds) })}</span>
      </div>
      <ul className={css.gauges}>
        <Gauge
          name={t("Processor")}
          share={busy}
          about={cores.length === 1 ? t("1 core") : t("{{cores}} cores", { cores: cores.length })}
        />
        <Gauge name={t("Memory")} {...filled(memory, AS_SOLD)} />
        {disks.map((disk, index) => (
          <Gauge
            key={disk.name}
            name={
              disks.length > 1
                ? t("Disk {{number}}: {{name}}", { number: index + 1, name: disk.name })
                : t("Disk")
            }
            {...filled(disk)}
          />
        ))}
        {battery !== null && (
          <Gauge name={t("Battery")} share={battery} about={t("charged")} spent={100 - battery} />
        )}
      </ul>
      <figure className={css.cores}>
        <figcaption>{t("Each core")}</figcaption>
        <svg
          role="img"
          aria-label={t("How busy each core is: {{cores}}", {
            cores: cores.map(percent).join(", "),
          })}
          height={36}
        >
          {cores.map((core, index) => {
            const bar = { x: across(index + 0.06), width: across(0.88) };
            const height = Math.max(core, 4);
            return (
              <g key={index}>
                <title>{percent(core)}</title>
                <rect {...bar} height="100%" />
                <rect {...bar} y={`${100 - height}%`} height={`${height}%`} />
              </g>
            );
          })}
        </svg>
      </figure>
    </Card>
  );
}

interface GaugeProps {
  name: string;
  /** From 0 to 100, as is `spent`. */
  share: number;
  spent?: number;
  about: string;
}

function Gauge({ name, share, spent = share, about }: GaugeProps) {
  const ring = { cx: 36, cy: 36, r: 32, pathLength: 100 };
  return (
    <li data-low={spent >= NEARLY_OUT}>
      <strong>{name}</strong>
      <div>
        <svg viewBox="0 0 72 72" aria-hidden>
          <circle {...ring} />
          <circle {...ring} strokeDasharray={`${share} 100`} />
        </svg>
        <span>{percent(share)}</span>
      </div>
      <small>{about}</small>
    </li>
  );
}
