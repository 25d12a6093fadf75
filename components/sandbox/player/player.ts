import { releaseProxy, type Remote } from "comlink";
import { toast } from "sonner";
import { createStore, type StoreApi } from "zustand/vanilla";
import { count } from "@/components/ui/count";
import type { Input } from "@/lib/sandbox/engine/entities";
import type { Comparison } from "@/lib/sandbox/run/compare";
import type { TraceRow } from "@/lib/sandbox/run/trace";
import type { Scenario } from "@/lib/sandbox/scenario/schema";
import { TICKS_PER_SECOND } from "@/lib/sandbox/scenario/time";
import type { Edit } from "@/lib/sandbox/session/edits";
import type { Session, Update } from "@/lib/sandbox/session/session";
import { snapshotAfter, type SandboxState } from "./state";
import { inputFor, STILL } from "./steering";

const UNDO_TOAST = "dropped-steps";
const PANEL_INTERVAL_MS = 120;
/** After a stall, play goes on from where it was and does not leap to catch up. */
const LONGEST_FRAME_MS = 500;

/** The page's side of a session: it keeps the clock, passes on what the user does, and holds what there is to draw. */
export class Player {
  readonly store: StoreApi<SandboxState>;
  /** The way that the camera looks, in radians. On foot, forward is that way. */
  cameraYaw = 0;
  private keys = STILL;
  private steered: { who: string; input: Input } | null = null;
  /** A replay stops at its end. Play that starts there goes on, and is recorded. */
  private stopsAtEnd = false;
  private isRunning = false;
  private isClosed = false;
  private panelsRenewedAt = 0;

  constructor(
    private readonly session: Remote<Session>,
    first: Update,
    notes: string[],
  ) {
    const snapshot = snapshotAfter(first);
    const info = first.info!;
    this.store = createStore<SandboxState>(() => ({
      info,
      notes: info.description ? [info.description, ...notes] : notes,
      live: snapshot,
      snapshot,
      isUnsaved: false,
      isPlaying: false,
      speed: 1,
      seekTarget: null,
      who: info.characters.keys().next().value ?? null,
      picked: null,
      camera: "follow",
      comparison: null,
      side: 0,
    }));
  }

  get state(): SandboxState {
    return this.store.getState();
  }

  set(changes: Partial<SandboxState>): void {
    this.store.setState(changes);
  }

  /** All that has been played. */
  scenario(): Promise<Scenario> {
    return this.session.scenario;
  }

  /** Of the side that the panels show, to the end of the run. Null if the scenario is closed first. */
  async wholeTrace(): Promise<TraceRow[] | null> {
    const { side } = this.state;
    let trace: TraceRow[] | null = null;
    while (!trace && !this.isClosed) trace = await this.session.traceFurther(side);
    return trace;
  }

  play(): void {
    const { live, seekTarget } = this.state;
    const isAtEnd = (seekTarget ?? live.tick) >= live.end;
    this.stopsAtEnd = !isAtEnd || this.isSideBySide;
    this.set({ isPlaying: true, seekTarget: isAtEnd && this.isSideBySide ? 0 : seekTarget });
    void this.keepTime();
  }

  pause(): void {
    this.steer(STILL);
    this.set({ isPlaying: false, snapshot: this.state.live });
  }

  seek(tick: number): void {
    if (this.isClosed) return;
    this.pause();
    this.set({ seekTarget: Math.max(0, Math.min(tick, this.state.live.end)) });
    void this.keepTime();
  }

  step(ticks: 1 | -1): void {
    const { live, seekTarget } = this.state;
    const tick = (seekTarget ?? live.tick) + ticks;
    if (tick <= live.end) return this.seek(tick);
    this.pause();
    void this.show(this.session.run(1));
  }

  /** Records an edit at the present moment. */
  async perform(edit: Edit): Promise<void> {
    if (this.isSideBySide) return;
    this.stopsAtEnd = false;
    this.set({ seekTarget: null });
    const { tick } = this.state.live;
    const update = await this.session.perform(edit);
    this.apply(update);
    this.set({ isUnsaved: true });
    if (update.droppedSteps === 0) return;
    toast(`Carrying on from here, in place of ${count(update.droppedSteps, "later step")}.`, {
      id: UNDO_TOAST,
      action: { label: "Undo", onClick: () => void this.rewrite(() => this.session.restoreDropped(), tick) },
    });
  }

  /** As `perform`, where there is no form to show a refusal in. */
  edit(edit: Edit): void {
    this.perform(edit).catch((error: Error) => toast.error(error.message));
  }

  /** What the character under control does. Unlike other edits, it starts the clock. */
  act(edit: Edit): void {
    if (this.isSideBySide) return;
    this.edit(edit);
    this.set({ isPlaying: true });
    void this.keepTime();
  }

  /** The movement keys that are held, as forward and left. */
  steer(keys: Input): void {
    this.keys = keys;
    const { who, live } = this.state;
    const character = live.runs[0]!.frame.characters.find(({ id }) => id === who);
    if (!character || this.isSideBySide) return;
    const input = inputFor(keys, character, this.cameraYaw);
    if (input.join() === (this.steered?.input ?? STILL).join()) return;
    this.steered = { who: character.id, input };
    if (keys === STILL) this.edit({ do: "move", ...this.steered });
    else this.act({ do: "move", ...this.steered });
  }

  takeControl(who: string): void {
    this.steer(STILL);
    this.set({ who });
  }

  revise(changes: Pick<Scenario, "rules" | "settings">): Promise<void> {
    this.set({ isUnsaved: true });
    return this.rewrite(() => this.session.revise(changes));
  }

  /** Turning it on goes to where the sides first differ. */
  async setSideBySide(isOn: boolean): Promise<void> {
    await this.rewrite(() => this.session.setSideBySide(isOn));
    const divergence = (await this.finishComparing())?.divergence;
    if (!divergence) return;
    this.set({ who: divergence.who ?? this.state.who });
    this.seek(divergence.tick);
  }

  /** Shows both sides at this tick, and stays there. */
  async compareAt(tick: number): Promise<void> {
    await this.rewrite(() => this.session.setSideBySide(true), tick);
    void this.finishComparing();
  }

  close(): void {
    this.pause();
    this.set({ seekTarget: null });
    this.isClosed = true;
    toast.dismiss(UNDO_TOAST);
    this.session[releaseProxy]();
  }

  private get isSideBySide(): boolean {
    return this.state.live.runs.length > 1;
  }

  private async finishComparing(): Promise<Comparison | null> {
    let comparison: Comparison | null = null;
    while (this.isSideBySide && !this.state.comparison && !this.isClosed) {
      comparison = await this.session.compareFurther();
      if (comparison) this.set({ comparison });
    }
    return comparison;
  }

  /** Makes a change that plays the steps anew, and comes back to the same moment. */
  private async rewrite(
    change: () => Promise<Update>,
    tick = this.state.seekTarget ?? this.state.live.tick,
  ): Promise<void> {
    this.pause();
    this.set({ comparison: null, side: 0, picked: null });
    await this.show(change());
    this.seek(tick);
  }

  /** One request to the worker at a time, so that a slow world slows the clock and never the page. */
  private async keepTime(): Promise<void> {
    if (this.isRunning) return;
    this.isRunning = true;
    let owed = 0;
    let last = performance.now();
    while (this.state.isPlaying || this.state.seekTarget !== null) {
      const { seekTarget } = this.state;
      if (seekTarget !== null) {
        await this.windTo(seekTarget);
        last = performance.now();
        continue;
      }
      await new Promise(requestAnimationFrame);
      const now = performance.now();
      owed += (Math.min(now - last, LONGEST_FRAME_MS) / 1000) * TICKS_PER_SECOND * this.state.speed;
      last = now;
      if (this.state.isPlaying && owed >= 1) await this.runFor(Math.floor(owed));
      owed %= 1;
    }
    this.isRunning = false;
  }

  private async windTo(seekTarget: number): Promise<void> {
    const update = await this.show(this.session.seek(seekTarget));
    if (this.state.seekTarget === seekTarget && (!update || update.tick === Math.min(seekTarget, update.end)))
      this.set({ seekTarget: null });
  }

  private async runFor(ticks: number): Promise<void> {
    const { tick, end } = this.state.live;
    const update = await this.show(this.session.run(this.stopsAtEnd ? Math.min(ticks, end - tick) : ticks));
    if (!update || update.isFull || (this.stopsAtEnd && update.tick >= update.end)) this.pause();
    // The same keys mean something else once the character sits down, or the camera turns.
    else if (this.keys !== STILL) this.steer(this.keys);
  }

  private async show(request: Promise<Update>): Promise<Update | null> {
    try {
      const update = await request;
      this.apply(update);
      return update;
    } catch (error) {
      toast.error((error as Error).message);
      return null;
    }
  }

  private apply(update: Update): void {
    const { state } = this;
    const live = snapshotAfter(update, state.live);
    const info = update.info ?? state.info;
    const now = performance.now();
    const panelsAreDue = !state.isPlaying || update.info || now - this.panelsRenewedAt > PANEL_INTERVAL_MS;
    if (panelsAreDue) this.panelsRenewedAt = now;
    const isStillThere = state.who !== null && info.characters.has(state.who);
    const who = isStillThere ? state.who : (info.characters.keys().next().value ?? null);
    this.set({ live, info, who, snapshot: panelsAreDue ? live : state.snapshot });
  }
}
