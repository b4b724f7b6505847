// The ways to get a model: download one, take one from Ollama, or name a server.
import { Box, Download, HardDriveDownload, Layers, Server } from "lucide-react";
import { use, useState } from "react";
import { api, type Schemas } from "@/app/api";
import { Button } from "@/ui/Button";
import { Row, Tag } from "@/ui/Card";
import { size } from "@/ui/format";
import { Loaded, Problem, Wait } from "@/ui/States";
import { t } from "@/ui/text";
import { AddServer, FetchModel, useAddModel } from "./AddDialogs";
import css from "./Models.module.css";
import { DownloadNote } from "./Status";
import { LocalOnly, useModels } from "./useModels";

/** With `first`, the recommended model is the page's one accented action. */
export default function Offer({ first }: { first?: boolean }) {
  const { data } = useModels();
  const cancel = api.useMutation("delete", "/api/models/fetch");

  if (data?.fetching) {
    const { label, progress } = data.fetching;
    return (
      <ul>
        <Row
          icon={Download}
          title={label}
          about={data.note ?? t("This carries on if you close the tab.")}
          below={<Wait {...progress} />}
        >
          <Button onClick={() => cancel.mutate({})}>{t("Cancel")}</Button>
        </Row>
      </ul>
    );
  }
  return (
    <div>
      <DownloadNote />
      <Ways first={first} />
    </div>
  );
}

function Ways({ first }: { first?: boolean }) {
  const offer = api.useQuery("get", "/api/models/offer", undefined, { staleTime: 0 });
  const [allSizes, setAllSizes] = useState(!first);
  const [dialog, setDialog] = useState<"server" | "file">();
  const localOnly = use(LocalOnly);
  const close = () => setDialog(undefined);

  return (
    <>
      <Loaded query={offer}>
        {({ catalogue, ollama }) => (
          <ul>
            {catalogue
              .filter((choice) => allSizes || choice.recommended)
              .map((choice) => (
                <Downloadable key={choice.name} choice={choice} first={first} />
              ))}
            {ollama && <Ollama {...ollama} />}
          </ul>
        )}
      </Loaded>
      <div className={`cluster ${css.ways}`}>
        {!localOnly && (
          <Button look="quiet" onClick={() => setDialog("server")}>
            <Server aria-hidden />
            {t("Use a server")}
          </Button>
        )}
        <Button look="quiet" onClick={() => (allSizes ? setDialog("file") : setAllSizes(true))}>
          <Layers aria-hidden />
          {allSizes ? t("Another model") : t("Other sizes")}
        </Button>
      </div>
      {dialog === "server" && <AddServer onClose={close} />}
      {dialog === "file" && <FetchModel from="file" onClose={close} />}
    </>
  );
}

function Downloadable({ choice, first }: { choice: Schemas["Offered"]; first?: boolean }) {
  const fetching = api.useMutation("post", "/api/models/fetch");
  const added = useModels().data?.models.some((model) => model.name === choice.name);
  return (
    <Row
      icon={HardDriveDownload}
      title={
        <>
          {choice.label}
          {choice.recommended && <Tag>{t("Fits this computer")}</Tag>}
          {!choice.tools && <Tag>{t("No tools")}</Tag>}
        </>
      }
      about={t(choice.about)}
    >
      <Button
        look={first && choice.recommended ? "primary" : undefined}
        disabled={fetching.isPending || added}
        onClick={() => fetching.mutate({ body: { choice: choice.name } })}
      >
        {added && t("Added")}
        {!added && choice.downloaded && t("Use")}
        {!added && !choice.downloaded && t("Download {{size}}", { size: size(choice.bytes) })}
      </Button>
    </Row>
  );
}

function Ollama({ url, models }: { url: string; models: string[] }) {
  const { add, step, isPending, error } = useAddModel();
  const [pulling, setPulling] = useState(false);
  const known = useModels().data?.models.map((model) => model.model) ?? [];
  const localOnly = use(LocalOnly);
  // Ollama passes a model whose tag ends in "cloud" on to its own servers.
  const usable = models.filter((model) => !(localOnly && /[:-]cloud$/i.test(model)));
  const fresh = usable.filter((model) => !known.includes(model));
  return (
    <Row
      icon={Box}
      title={t("Ollama is running here")}
      about={
        fresh.length > 0
          ? t("Use a model that it already has, or have it download one.")
          : t("It can download a model for Kith.")
      }
      below={
        fresh.length > 0 && (
          <div className="cluster">
            {fresh.map((model) => (
              <Button
                key={model}
                disabled={isPending}
                onClick={() => add({ url, model, api: "ollama" })}
              >
                {model}
              </Button>
            ))}
            <Problem error={error?.message} />
          </div>
        )
      }
    >
      <Button onClick={() => setPulling(true)}>{t("Get a model")}</Button>
      {pulling && <FetchModel from="ollama" onClose={() => setPulling(false)} />}
      {step}
    </Row>
  );
}
