import { History } from "lucide-react";
import { useState, type ReactElement } from "react";
import { LayoutChanges } from "@/components/designer/publish/layout-changes";
import { RestoreDialog } from "@/components/designer/publish/publish-dialog";
import {
  DRAFT,
  sideLabel,
  useComparedPair,
  useComparison,
  type Pair,
} from "@/components/designer/publish/use-comparison";
import type { Drafting } from "@/components/designer/publish/use-draft";
import { VerdictIcon } from "@/components/designer/verdict";
import { useEditor } from "@/components/designer/editor/editor-context";
import type { RowProps } from "@/components/lists/long-list";
import { MoreRows } from "@/components/lists/more-rows";
import { PagedList } from "@/components/lists/paged-list";
import { usePaged } from "@/components/lists/use-paged";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { errorText } from "@/components/ui/error-text";
import { Field } from "@/components/ui/field";
import { InspectorSection } from "@/components/ui/inspector";
import { Notice } from "@/components/ui/notice";
import { Select } from "@/components/ui/select";
import { Empty, Loaded } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { paged, queries } from "@/lib/api/client";
import type { Revision } from "@/lib/api/contract/models";

export function HistoryPanel({ drafting }: { drafting: Drafting }): ReactElement {
  const { model, isEditable } = useEditor();
  const query = usePaged(queries.models.revisions.infiniteOptions(paged({ id: model.id })));
  const [pair, setPair] = useComparedPair();
  const [restoring, setRestoring] = useState<number>();
  if (!model.published) {
    return (
      <Empty icon={History} title="Nothing is published yet">
        Each time you publish, a revision is kept here.
      </Empty>
    );
  }

  const latest = model.published.number;
  const pairFor = (number: number): Pair => {
    if (number < latest) return [number, latest];
    return drafting.hasChanges || latest === 1 ? [latest, DRAFT] : [latest - 1, latest];
  };

  return (
    <>
      {pair && <Comparing pair={pair} latest={latest} onChange={setPair} />}
      <InspectorSection title="Revisions">
        <Loaded query={query}>
          {() => (
            <PagedList as="ol" query={query} idOf={({ number }) => String(number)} className="-mb-3">
              {(revision, place) => (
                <Entry
                  key={revision.number}
                  revision={revision}
                  {...place}
                  isLatest={revision.number === latest}
                  onCompare={() => setPair(pairFor(revision.number))}
                  onRestore={isEditable && revision.number < latest && (() => setRestoring(revision.number))}
                />
              )}
            </PagedList>
          )}
        </Loaded>
        {query.hasNextPage && <MoreRows query={query} />}
      </InspectorSection>
      {restoring && <RestoreDialog number={restoring} drafting={drafting} onClose={() => setRestoring(undefined)} />}
    </>
  );
}

interface EntryProps extends RowProps {
  revision: Revision;
  isLatest: boolean;
  onCompare: () => void;
  onRestore: (() => void) | false;
}

function Entry({ revision, isLatest, onCompare, onRestore, ...place }: EntryProps): ReactElement {
  const { number, note, author, createdAt, verdict } = revision;
  return (
    <li className="pb-3" {...place}>
      <div className="-mr-1.5 flex items-center gap-2">
        <VerdictIcon verdict={verdict} />
        <span className="font-medium">Revision {number}</span>
        {isLatest && <Badge tone="accent">Published</Badge>}
        <div className="ml-auto flex">
          {onRestore && (
            <Button variant="ghost" size="sm" aria-label={`Restore revision ${number}`} onClick={onRestore}>
              Restore
            </Button>
          )}
          <Button variant="ghost" size="sm" aria-label={`Compare revision ${number}`} onClick={onCompare}>
            Compare
          </Button>
        </div>
      </div>
      <div className="pl-6 wrap-anywhere">
        {note && <p>{note}</p>}
        <p className="text-xs text-muted">
          {author}, <Time value={createdAt} />
        </p>
      </div>
    </li>
  );
}

interface ComparingProps {
  pair: Pair;
  latest: number;
  onChange: (pair: Pair | null) => void;
}

function Comparing({ pair, latest, onChange }: ComparingProps): ReactElement {
  const { comparison, error } = useComparison(useEditor().model.id, pair);
  const options = [DRAFT, ...Array.from({ length: latest }, (_, index) => latest - index)].map((number) => ({
    value: `${number}`,
    label: sideLabel(number).replace(/^./, (first) => first.toUpperCase()),
  }));
  const stop = (
    <Button variant="ghost" size="sm" onClick={() => onChange(null)}>
      Stop comparing
    </Button>
  );
  return (
    <InspectorSection title="Comparison" actions={stop}>
      <div className="grid grid-cols-2 gap-1.5">
        {["From (faint)", "To (solid)"].map((label, side) => (
          <Field key={label} label={label}>
            <Select
              options={options}
              value={`${pair[side]}`}
              onChange={(number) => onChange(pair.with(side, Number(number)) as Pair)}
            />
          </Field>
        ))}
      </div>
      {error && <Notice tone="danger">{errorText(error)}</Notice>}
      {comparison && (
        <LayoutChanges
          headings={[comparison.from.label, comparison.to.label]}
          from={comparison.from.layout}
          to={comparison.to.layout}
        />
      )}
    </InspectorSection>
  );
}
