// Kith's presence. It is decoration: the same state is always given in words too.
export type Mood = "resting" | "thinking" | "speaking" | "waiting";

export function Orb({ size, mood }: { size: number; mood?: Mood }) {
  const style = { "--orb": `${size}px` } as React.CSSProperties;
  return <span className="orb" data-mood={mood} style={style} />;
}
