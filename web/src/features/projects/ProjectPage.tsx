// One project: the box that starts a conversation in it, what it gives them, and their list.
import { Archive, Trash2 } from "lucide-react";
import { useState } from "react";
import { useParams } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { api, type Schemas } from "@/app/api";
import { NotFound } from "@/app/NotFound";
import { ConversationsList, Start, useDiscretion } from "@/features/chat";
import { InConversation, ModelBadge } from "@/features/models";
import { Boundary } from "@/ui/Boundary";
import { Section } from "@/ui/Card";
import { Confirm } from "@/ui/Dialog";
import { Menu } from "@/ui/Menu";
import { Page } from "@/ui/Page";
import { Loaded } from "@/ui/States";
import { t } from "@/ui/text";
import { Setup } from "./Setup";

const PATH = "/api/projects/{project}";

type Project = Schemas["OpenProject"];

export default function ProjectPage() {
  const { id } = useParams<{ id: string }>();
  const params = { path: { project: id } };
  const query = api.useQuery("get", PATH, { params }, { staleTime: 0 }); // its folder may be new
  if (query.error?.status === 404) {
    return <NotFound about={t("This project was deleted, or its address is wrong.")} />;
  }
  return <Loaded query={query}>{(project) => <Shown key={project.id} project={project} />}</Loaded>;
}

function Shown({ project }: { project: Project }) {
  const { id, name } = project;
  const discretion = useDiscretion();
  return (
    <InConversation about={{ private: discretion.private, coding: project.coding }}>
      <Page
        title={name}
        actions={
          <>
            <ModelBadge />
            <ProjectMenu project={project} />
          </>
        }
      >
        <div className="stack">
          <Start project={id} placeholder={t("Start a conversation in this project")} />
        </div>
        <Section title={t("Conversations")}>
          <Boundary>
            <ConversationsList
              only={{ project: id }}
              empty={
                <p className="hint">
                  {t("None yet. Start one above, or move one here from its menu.")}
                </p>
              }
              atFirst={5}
            />
          </Boundary>
        </Section>
        <Setup project={project} />
      </Page>
    </InConversation>
  );
}

function ProjectMenu({ project: { id, name } }: { project: Project }) {
  const [deleting, setDeleting] = useState(false);
  const remove = api.useMutation("delete", PATH, {
    onSuccess: () => navigate("/projects", { replace: true }),
  });
  const showArchived = () => navigate(`/conversations?show=archived&project=${id}`);

  return (
    <>
      <Menu
        label={t("Project menu")}
        items={[
          { label: t("Archived conversations"), icon: Archive, run: showArchived },
          { label: t("Delete"), icon: Trash2, run: () => setDeleting(true) },
        ]}
      />
      {deleting && (
        <Confirm
          title={t("Delete this project?")}
          action={t("Delete")}
          onConfirm={() => remove.mutate({ params: { path: { project: id } } })}
          onClose={() => setDeleting(false)}
        >
          {t("“{{name}}” and its instructions will be gone. Its conversations and files stay.", {
            name,
          })}
        </Confirm>
      )}
    </>
  );
}
