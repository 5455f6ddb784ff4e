// Whether a challenge of the last play would pay. The word list has no say in it.

import { useLayoutEffect, useMemo } from "preact/hooks";
import { library } from "../../app/library";
import { Job } from "../../desk/jobs";
import { search } from "../../desk/requests";
import type { ChallengeRule } from "../../desk/types";
import { CHALLENGE_RULES } from "../../home/new-game";
import { Dialog } from "../../ui/dialog";
import { SelectField, useForm } from "../../ui/fields";
import type { Table } from "../table";

export function ShouldChallenge({ table }: { table: Table }) {
  const usual = library.choices.challenge_rule;
  const { form, bind } = useForm<{ rule: ChallengeRule }>({ rule: usual === "void" ? "double" : usual });
  const job = useMemo(
    () => new Job(() => search({ ask: "weigh", bookmark: table.bookmark, rule: form.rule })),
    [form.rule],
  );
  useLayoutEffect(() => {
    table.question = job;
    return () => void (table.question = undefined);
  }, [job]);
  return (
    <Dialog title="Should I challenge?">
      {!table.scene.is_dealt && <SelectField label="Challenges" {...bind("rule")} options={CHALLENGE_RULES.slice(1)} />}
      <p id="decision" role="status">
        {job.result ?? job.problem ?? "Weighing it…"}
      </p>
    </Dialog>
  );
}
