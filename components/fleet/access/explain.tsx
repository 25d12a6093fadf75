"use client";

import { useQuery } from "@tanstack/react-query";
import { CalendarOff, MessageCircleQuestion } from "lucide-react";
import { useQueryStates } from "nuqs";
import type { ReactElement } from "react";
import { IdPicker } from "@/components/lists/id-picker";
import { DateTimeInput } from "@/components/fleet/common/date-time-input";
import { EXPIRY_CHECK_MS } from "@/components/lists/use-paged";
import { Button } from "@/components/ui/button";
import { errorText } from "@/components/ui/error-text";
import { Field } from "@/components/ui/field";
import { Box, PageBody, PageHeader } from "@/components/ui/page";
import { Segmented } from "@/components/ui/segmented";
import { Empty, Loaded } from "@/components/ui/states";
import { useZone } from "@/components/ui/zone";
import { LEVELS } from "@/lib/access/levels";
import { queries } from "@/lib/api/client";
import { statusOf } from "@/lib/api/errors";
import { Answer } from "./answer";
import { EXPLAIN_PARAMS, explainInput } from "./explain-params";

const LEVEL_OPTIONS = LEVELS.map((level) => ({ value: level, label: level }));

export function Explain(): ReactElement {
  const [question, ask] = useQueryStates(EXPLAIN_PARAMS);
  const zone = useZone();
  const isAsked = question.character !== "" && question.vehicle !== "";
  const answer = useQuery(
    queries.access.explain.queryOptions({
      input: explainInput(question, zone),
      enabled: isAsked,
      refetchInterval: EXPIRY_CHECK_MS,
    }),
  );

  return (
    <>
      <PageHeader title="Explain access" />
      <PageBody className="max-w-3xl">
        <div className="grid gap-4 sm:grid-cols-2">
          <Field label="Character">
            <IdPicker kind="character" id={question.character} onChange={(character) => ask({ character })} />
          </Field>
          <Field label="Vehicle">
            <IdPicker kind="vehicle" id={question.vehicle} onChange={(vehicle) => ask({ vehicle })} />
          </Field>
          <Field label="Level">
            <Segmented
              label="Level"
              options={LEVEL_OPTIONS}
              value={question.level}
              onChange={(level) => ask({ level })}
            />
          </Field>
          <Field label="At a past moment" optional hint={`In ${zone}. Leave it empty for now.`}>
            <div className="flex gap-2">
              <DateTimeInput
                value={question.at?.toISOString()}
                onChange={(at) => ask({ at: at ? new Date(at) : null })}
              />
              {question.at && <Button onClick={() => ask({ at: null })}>Now</Button>}
            </div>
          </Field>
        </div>
        <div aria-live="polite" className="flex flex-col gap-8">
          {statusOf(answer.error) === 409 ? (
            <Box>
              <Empty icon={CalendarOff} title="An earlier season">
                {errorText(answer.error!)}
              </Empty>
            </Box>
          ) : isAsked ? (
            <Loaded query={answer}>
              {(explanation) => <Answer explanation={explanation} isNow={question.at === null} />}
            </Loaded>
          ) : (
            <Box className="border-dashed">
              <Empty icon={MessageCircleQuestion} title="Why can’t they drive it?">
                Choose a character and a vehicle to see the verdict, what decides it, and what came close.
              </Empty>
            </Box>
          )}
        </div>
      </PageBody>
    </>
  );
}
