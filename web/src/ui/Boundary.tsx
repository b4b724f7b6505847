// Holds a part of the page that loads late or may break, so that the rest keeps working.
import { Component, type ReactNode, Suspense } from "react";
import { Button } from "./Button";
import { Empty } from "./States";
import { t } from "./text";

interface Props {
  waiting?: ReactNode;
  broken?: ReactNode;
  children: ReactNode;
}

export class Boundary extends Component<Props, { failed: boolean }> {
  state = { failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  render() {
    const { waiting, broken, children } = this.props;
    if (!this.state.failed) return <Suspense fallback={waiting}>{children}</Suspense>;
    return (
      broken ?? (
        <Empty
          title={t("This did not load")}
          about={t("Kith may have stopped or been updated. Check that it is running, then reload.")}
        >
          <Button onClick={() => location.reload()}>{t("Reload")}</Button>
        </Empty>
      )
    );
  }
}
