// The frame around every page, and the choice of page for the address.
import { Route, Switch } from "wouter";
import { Boundary } from "@/ui/Boundary";
import { Loading, Wait } from "@/ui/States";
import { Toasts } from "@/ui/Toasts";
import { t } from "@/ui/text";
import { useEventStream } from "./events";
import { useParts } from "./feature";
import { MorePage, Sidebar, TabBar } from "./Navigation";
import { NotFound } from "./NotFound";
import css from "./Shell.module.css";
import { Slot } from "./Slot";

export function Shell() {
  return (
    <div className={css.shell}>
      <a className={`button primary ${css.skip}`} href="#page">
        {t("Skip to the page")}
      </a>
      <Sidebar />
      <main className={css.main} id="page" tabIndex={-1}>
        <Connection />
        <Slot name="everywhere" />
        <Pages />
        <Toasts />
      </main>
      <TabBar />
    </div>
  );
}

function Connection() {
  const { reconnecting } = useEventStream();
  return (
    <div role="status">
      {reconnecting && (
        <div className={css.connection}>
          <Wait
            text={t(
              "Reconnecting to Kith. If it has stopped, start it again. What you have typed is kept.",
            )}
          />
        </div>
      )}
    </div>
  );
}

function Pages() {
  return (
    <Switch>
      {useParts("pages").map(({ path, Content }) => (
        <Route key={path} path={path}>
          <Boundary key={path} waiting={<Loading />}>
            <Content />
          </Boundary>
        </Route>
      ))}
      <Route path="/more" component={MorePage} />
      <Route>
        <NotFound />
      </Route>
    </Switch>
  );
}
