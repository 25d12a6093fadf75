import { Gamepad2, Redo2, Undo2 } from "lucide-react";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { errorText } from "@/components/ui/error-text";
import { IconButton } from "@/components/ui/icon-button";
import { Inspector, Split } from "@/components/ui/inspector";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page";
import { TabPanel, Tabs } from "@/components/ui/tabs";
import { openInSandbox } from "@/components/viewport/open-in-sandbox";
import type { TrialId } from "@/lib/layout/parking";
import { worstVerdict } from "@/lib/layout/verdict";
import { layoutScenario, trialScenario } from "@/lib/sandbox/builders/from-layout";
import { DropTarget } from "./import/drop-target";
import { isPrefab } from "./prefab/opened-prefab";
import { PlacePanel } from "./panels/place-panel";
import { PrefabPanel, usePrefabOpener } from "./prefab/prefab-panel";
import { TrialsPanel } from "./panels/trials-panel";
import { useProjectDrop } from "./project/use-project-drop";
import { useComparedPair, useComparison } from "./publish/use-comparison";
import { Viewport } from "./scene/viewport";
import { TAB_LABELS, useTab, type Tab } from "./tabs";
import { VerdictBadge } from "./verdict";
import { useEditor, useLayout } from "./editor/editor-context";
import { useMeasuring } from "./editor/use-measuring";
import { useShortcuts } from "./editor/use-shortcuts";

interface WorkbenchProps {
  title: string;
  parent: { href: string; label: string };
  status: ReactNode;
  actions: ReactNode;
  banner?: ReactNode;
  /** The inspector's tabs beyond Place, Trials and Prefab. */
  panels?: Partial<Record<Tab, ReactNode>>;
  /** Takes dropped files other than a lone prefab. */
  onModelFiles?: (files: File[]) => void;
}

/** A notice across the page, under its header. */
export function Banner(props: ComponentProps<typeof Notice>): ReactElement {
  return <Notice tone="warning" className="rounded-none border-x-0 border-t-0 px-4" {...props} />;
}

/** The page that a model's layout and a vehicle's overrides are both edited on. */
export function Workbench(props: WorkbenchProps): ReactElement {
  const { title, parent, status, actions, banner, onModelFiles } = props;
  const editor = useEditor();
  const { model, layoutStore } = editor;
  const measuring = useMeasuring(layoutStore);
  const opener = usePrefabOpener(model, layoutStore);

  function tryInSandbox(trial?: TrialId): void {
    const draft = { name: title, ...layoutStore.getState().snapshot.layout };
    openInSandbox(trial ? trialScenario(draft, trial) : layoutScenario(draft));
  }

  const panels: Partial<Record<Tab, ReactNode>> = {
    place: <PlacePanel />,
    trials: <TrialsPanel onOpen={tryInSandbox} />,
    prefab: <PrefabPanel opener={opener} />,
    ...props.panels,
  };
  const tabs = (Object.keys(TAB_LABELS) as Tab[]).filter((name) => panels[name]);
  const [asked, setTab] = useTab();
  const tab = tabs.includes(asked) ? asked : "place";
  const [pair] = useComparedPair();
  const { comparison } = useComparison(model.id, tab === "history" ? pair : null);
  useShortcuts(editor, tab !== "shape" && !comparison);

  const onFolder = useProjectDrop({ staysHere: model.prefabPath !== null });

  function onFiles(files: File[]): void {
    if (onModelFiles && !files.every(isPrefab)) return onModelFiles(files);
    setTab("prefab");
    void opener.open(files.some(isPrefab) ? files.filter(isPrefab) : files.slice(0, 1));
  }

  return (
    <DropTarget
      label={onModelFiles ? "Drop a prefab to open it, or a model to replace the shape" : "Drop a prefab to open it"}
      onFiles={onFiles}
      onFolder={onFolder}
      className="flex min-h-0 grow flex-col"
    >
      <PageHeader title={title} parent={parent} meta={<LiveVerdict />}>
        <span role="status" className="text-xs text-muted">
          {status}
        </span>
        {editor.isEditable && <UndoRedo />}
        <Button icon={Gamepad2} onClick={() => tryInSandbox()}>
          <span className="max-sm:sr-only">Try in the sandbox</span>
        </Button>
        {actions}
      </PageHeader>
      {banner}
      {measuring.error && (
        <Banner
          tone="danger"
          action={
            <Button size="sm" onClick={measuring.retry}>
              Try again
            </Button>
          }
        >
          The layout cannot be checked. {errorText(measuring.error)}
        </Banner>
      )}
      <Split>
        <Viewport tab={tab} comparison={comparison} />
        <Inspector label="Inspector" className="lg:w-92 lg:overflow-y-hidden">
          <Tabs
            label="Inspector"
            value={tab}
            onChange={setTab}
            tabs={tabs.map((value) => ({ value, label: TAB_LABELS[value] }))}
            className="grow"
          >
            {tabs.map((name) => (
              <TabPanel key={name} value={name} className="relative">
                {panels[name]}
              </TabPanel>
            ))}
          </Tabs>
        </Inspector>
      </Split>
    </DropTarget>
  );
}

function LiveVerdict(): ReactNode {
  const verdict = useLayout(({ geometry, checks }) => geometry && worstVerdict(checks));
  return verdict && <VerdictBadge verdict={verdict} />;
}

function UndoRedo(): ReactElement {
  const { undo, redo } = useEditor().layoutStore.getState();
  const canUndo = useLayout(({ past }) => past.length > 0);
  const canRedo = useLayout(({ future }) => future.length > 0);
  return (
    <div className="flex">
      <IconButton icon={Undo2} label="Undo" shortcut="Ctrl Z" disabled={!canUndo} onClick={undo} />
      <IconButton icon={Redo2} label="Redo" shortcut="Ctrl Shift Z" disabled={!canRedo} onClick={redo} />
    </div>
  );
}
