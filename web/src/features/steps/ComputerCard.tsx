// How this computer is doing: a gauge for each thing that can run out, and a bar for each core.
import type { Schemas } from "@/app/api";
import { Card } from "@/ui/Card";
import { percent, size, span } from "@/ui/format";
import { t } from "@/ui/text";
import css from "./ComputerCard.module.css";

const NEARLY_OUT = 90; // per cent

export default function ComputerCard({ computer }: { computer: Schemas["Computer"] }) {
  const { cores, memory, disks, battery } = computer;
  const busy = cores.reduce((sum, core) => sum + core, 0) / (cores.length || 1);
  const filled = ({ used, total }: Schemas["Gauge"]) => ({
    share: (used / total) * 100,
    about: t("{{free}} free of {{total}}", { free: size(total - used), total: size(total) }),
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
        <Gauge name={t("Memory")} {...filled(memory)} />
        {disks.map((disk) => (
          <Gauge
            key={disk.name}
            name={disks.length > 1 ? disk.name : t("Disk")}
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
          width={cores.length * 30}
          height={36}
          viewBox={`0 0 ${cores.length * 30} 36`}
          preserveAspectRatio="none"
        >
          {cores.map((core, index) => {
            const height = Math.max(core * 0.36, 1.5);
            return (
              <g key={index}>
                <title>{percent(core)}</title>
                <rect x={index * 30 + 4} width={26} height={36} />
                <rect x={index * 30 + 4} width={26} y={36 - height} height={height} />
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
