// The Access section of Settings.
import { KeyRound, LogOut, Plus } from "lucide-react";
import { useState } from "react";
import { api, forgetDrafts, leave, type Schemas } from "@/app/api";
import { Button } from "@/ui/Button";
import { Row, Rows, Section } from "@/ui/Card";
import { Confirm } from "@/ui/Dialog";
import { facts, when } from "@/ui/format";
import { Loaded } from "@/ui/States";
import { t } from "@/ui/text";
import { NewKey } from "./NewKey";
import { PasswordRow } from "./Password";
import { PinRow } from "./Pin";

export default function AccessSettings() {
  const [creating, setCreating] = useState(false);
  const keys = api.useQuery("get", "/api/access/tokens");
  const signOut = api.useMutation("delete", "/api/sign-in", {
    onSuccess() {
      forgetDrafts();
      leave();
    },
  });

  return (
    <>
      <Section title={t("Signing in")}>
        <Rows>
          <PasswordRow />
          <PinRow />
          <Row
            icon={LogOut}
            title={t("This browser")}
            about={t("Signing out clears your unsent drafts.")}
          >
            <Button onClick={() => signOut.mutate({})}>{t("Sign out")}</Button>
          </Row>
        </Rows>
      </Section>
      <Section
        title={t("API keys")}
        about={t("A key lets another app talk to Kith as it would to an OpenAI model.")}
      >
        <Loaded query={keys}>
          {(tokens) => (
            <Rows>
              {tokens.length === 0 && (
                <Row
                  title={t("No keys yet")}
                  about={t("Make one for each app that you connect.")}
                />
              )}
              {tokens.map((token) => (
                <KeyRow key={token.id} token={token} />
              ))}
            </Rows>
          )}
        </Loaded>
        <div>
          <Button onClick={() => setCreating(true)}>
            <Plus aria-hidden />
            {t("New key")}
          </Button>
        </div>
        {creating && <NewKey onClose={() => setCreating(false)} />}
      </Section>
    </>
  );
}

function KeyRow({ token }: { token: Schemas["TokenRow"] }) {
  const [revoking, setRevoking] = useState(false);
  const revoke = api.useMutation("delete", "/api/access/tokens/{token}");
  const known = api.useQuery("get", "/api/tools").data;
  const tools = token.tools.map((name) =>
    t(known?.find((tool) => tool.name === name)?.label ?? name),
  );
  const reach = token.owner ? t("Speaks as you") : tools.join(", ") || t("Chat only");

  return (
    <Row icon={KeyRound} title={token.name} about={facts(reach, when(token.created))}>
      <Button onClick={() => setRevoking(true)}>{t("Revoke")}</Button>
      {revoking && (
        <Confirm
          title={t("Revoke “{{name}}”?", { name: token.name })}
          action={t("Revoke")}
          onConfirm={() => revoke.mutate({ params: { path: { token: token.id } } })}
          onClose={() => setRevoking(false)}
        >
          {t("The app that uses this key will be locked out. This can't be undone.")}
        </Confirm>
      )}
    </Row>
  );
}
