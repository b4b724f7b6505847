// Every project, and making a new one.
import { Plus } from "lucide-react";
import { useState } from "react";
import { Link, useSearchParams } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { api, INLINE } from "@/app/api";
import { Button } from "@/ui/Button";
import { Row, Rows } from "@/ui/Card";
import { Dialog, DialogActions } from "@/ui/Dialog";
import { Field, Form } from "@/ui/Form";
import { Page } from "@/ui/Page";
import { Empty, Loaded, Problem } from "@/ui/States";
import { t } from "@/ui/text";
import { iconOf } from "./ProjectLinks";
import css from "./Projects.module.css";

const PURPOSE = t("A project gives its conversations their own instructions, folder and model.");

export default function ProjectsPage() {
  const query = api.useQuery("get", "/api/projects");
  const [search, setSearch] = useSearchParams();
  const begin = () => setSearch({ new: "1" }, { replace: true });

  return (
    <Page
      title={t("Projects")}
      actions={
        <Button look="quiet" onClick={begin}>
          <Plus aria-hidden />
          {t("New")}
        </Button>
      }
    >
      <Loaded query={query}>
        {(projects) =>
          projects.length === 0 ? (
            <Empty title={t("No projects yet")} about={PURPOSE}>
              <Button look="primary" onClick={begin}>
                {t("Make a project")}
              </Button>
            </Empty>
          ) : (
            <Rows>
              {projects.map((project) => (
                <Row
                  key={project.id}
                  icon={iconOf(project)}
                  title={
                    <Link href={`/projects/${project.id}`} className={css.name}>
                      {project.name}
                    </Link>
                  }
                  about={<p className={css.brief}>{project.instructions || project.workspace}</p>}
                />
              ))}
            </Rows>
          )
        }
      </Loaded>
      {search.has("new") && <NewProject onClose={() => setSearch({}, { replace: true })} />}
    </Page>
  );
}

function NewProject({ onClose }: { onClose(): void }) {
  const [name, setName] = useState("");
  const add = api.useMutation("post", "/api/projects", {
    ...INLINE,
    onSuccess: ({ id }) => navigate(`/projects/${id}`, { replace: true }),
  });

  return (
    <Dialog title={t("New project")} onClose={onClose}>
      <Form onSubmit={() => add.mutate({ body: { name } })}>
        <Field label={t("Name")} hint={PURPOSE} value={name} onChange={setName} required />
        <Problem error={add.error?.message} />
        <DialogActions>
          <Button look="primary" type="submit" disabled={!name.trim() || add.isPending}>
            {t("Make it")}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
