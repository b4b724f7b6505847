// What shows in place of content: nothing yet, still loading, a wait, or a failure.
import type { UseQueryResult } from "@tanstack/react-query";
import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { Bar } from "./Bar";
import { Button } from "./Button";
import { size } from "./format";
import { Orb } from "./Orb";
import css from "./States.module.css";
import { t } from "./text";

interface EmptyProps {
  title: string;
  about: string;
  children?: ReactNode;
}

export function Empty({ title, about, children }: EmptyProps) {
  return (
    <div className={css.empty}>
      <Orb size={48} mood="resting" />
      <h2 className="voice">{title}</h2>
      <p>{about}</p>
      {children}
    </div>
  );
}

export function Problem({ error, id }: { error: string | null | undefined; id?: string }) {
  if (!error) return null;
  return (
    <p className="problem" role="alert" id={id}>
      {error}
    </p>
  );
}

export function Spinner() {
  return <LoaderCircle className={css.spin} aria-hidden />;
}

interface WaitProps {
  text: string;
  /** Bytes. With a total, the wait has a bar. */
  done?: number | null;
  total?: number | null;
}

export function Wait({ text, done, total }: WaitProps) {
  return (
    <div className={css.wait}>
      <Spinner />
      <span>{text}</span>
      {!!total && (
        <>
          <span>{t("{{done}} of {{total}}", { done: size(done ?? 0), total: size(total) })}</span>
          <Bar aria-label={text} value={done ?? 0} max={total} />
        </>
      )}
    </div>
  );
}

export function Loading() {
  return (
    <div className={css.late}>
      <Wait text={t("Loading")} />
    </div>
  );
}

interface LoadedProps<T> {
  query: Pick<UseQueryResult<T, Error>, "data" | "error"> & { refetch(): unknown };
  children(data: T): ReactNode;
}

/** Renders a query's data, or else its wait or its failure. */
export function Loaded<T>({ query, children }: LoadedProps<T>) {
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return <Loading />;
  return (
    <div className="cluster">
      <Problem error={query.error.message} />
      <Button onClick={() => query.refetch()}>{t("Try again")}</Button>
    </div>
  );
}
