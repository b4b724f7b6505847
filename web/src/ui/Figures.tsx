// A few large numbers, each under its name.

export function Figures({ figures, className }: { figures: string[][]; className?: string }) {
  return (
    <dl className={className}>
      {figures.map(([name, figure]) => (
        <div key={name}>
          <dt className="hint">{name}</dt>
          <dd className="voice">{figure}</dd>
        </div>
      ))}
    </dl>
  );
}
