import type { FindingCode } from "@/lib/diagnosis/findings";
import { isQueued } from "@/lib/diagnosis/queue";
import type { Character } from "@/lib/sandbox/engine/entities";
import { startIncident } from "./incidents";
import { DETAILS, Observer, reportsOf, type Detail } from "./observer";
import { PLAYERS, Stage, type Script } from "./stage";
import { FAULTS, faultsOf, type Fault, type FaultKind } from "./truth";

/** In seconds. A fault counts if it lasts this long, and is found if it is in the queue by then. */
const FOUND_WITHIN = 10;
const REPORT_EVERY = 0.5;
const RESCUED_AFTER = 15;
/** A finding that is raised this soon after its fault ended was right when it was first seen. */
const JUST_ENDED = 1.5;
const INCIDENTS_PER_PLAYER_HOUR = 12;

export interface Score {
  playerHours: number;
  exits: number;
  cases: Map<Fault, Record<Detail | "all", number>>;
  falseAlarms: Record<Detail, Map<FindingCode, number>>;
}

interface Episode {
  since: number;
  lastSeen: number;
  isJudged: boolean;
  found: Record<Detail, boolean>;
}

/** One game server, and the comparison of what its reports raise with what is true on it. */
class Trial {
  readonly stage: Stage;
  private readonly observers: Record<Detail, Observer>;
  private readonly episodes = new Map<string, Map<Fault, Episode>>();
  private receivedAt = 0;

  constructor(
    seed: number,
    private readonly score: Score,
  ) {
    this.stage = new Stage(seed);
    this.observers = { least: new Observer(this.stage), full: new Observer(this.stage) };
    for (const who of this.stage.world.characters.keys()) this.episodes.set(who, new Map());
    this.stage.town.simulation.onDecision = ({ from, to }) => {
      if (from === "Exiting" && to === "PlayerControlled") score.exits++;
    };
  }

  advance(other: Trial): void {
    const { stage } = this;
    const { random } = stage;
    if (random.chance((INCIDENTS_PER_PLAYER_HOUR * PLAYERS * REPORT_EVERY) / 3600))
      startIncident(stage, random.pick([...stage.world.characters.values()]));
    stage.advance(REPORT_EVERY);
    for (const who of stage.world.characters.values()) this.noteTruth(who, other.stage);
    // One report in a hundred is lost, one is a second late, and the rest take up to 150 ms.
    if (random.chance(0.01)) return;
    const delay = random.chance(0.01) ? 1 : random.between(0, 0.15);
    this.receivedAt = Math.max(this.receivedAt + 0.001, stage.town.time + delay);
    const reports = reportsOf(stage);
    for (const detail of DETAILS) {
      const observer = this.observers[detail];
      for (const { who, code } of observer.receive(reports[detail], this.receivedAt, other.observers[detail]))
        if (!this.isRight(who, code)) count(this.score.falseAlarms[detail], code);
      for (const { who, code } of observer.tracked.filter(isQueued)) this.noteQueued(who, code, detail);
    }
  }

  private noteTruth(who: Character, other: Stage): void {
    const { stage } = this;
    const now = stage.town.time;
    const episodes = this.episodes.get(who.id)!;
    for (const fault of faultsOf(stage, who, other)) {
      let episode = episodes.get(fault);
      if (!episode || now - episode.lastSeen > 1.5 * REPORT_EVERY) {
        // It began at some time since the last look, and is taken to have begun then.
        episode = { since: now - REPORT_EVERY, lastSeen: now, isJudged: false, found: { least: false, full: false } };
        episodes.set(fault, episode);
      }
      episode.lastSeen = now;
      if (!episode.isJudged && now - episode.since >= FOUND_WITHIN) this.judge(fault, episode);
      if (now - episode.since > RESCUED_AFTER && kindOf(fault).stuck && stage.isFree(who))
        stage.play(who, rescue(stage, who));
    }
  }

  private judge(fault: Fault, episode: Episode): void {
    episode.isJudged = true;
    const cases = this.score.cases.get(fault)!;
    cases.all++;
    for (const detail of DETAILS) if (episode.found[detail]) cases[detail]++;
  }

  private noteQueued(who: string, code: FindingCode, detail: Detail): void {
    for (const [fault, episode] of this.episodes.get(who)!)
      if (kindOf(fault).findings.includes(code) && this.receivedAt - episode.since <= FOUND_WITHIN)
        episode.found[detail] = true;
  }

  private isRight(who: string, code: FindingCode): boolean {
    return [...this.episodes.get(who)!].some(
      ([fault, { lastSeen }]) => kindOf(fault).findings.includes(code) && this.stage.town.time - lastSeen <= JUST_ENDED,
    );
  }
}

export function kindOf(fault: Fault): FaultKind {
  return FAULTS[fault];
}

function count<Key>(counts: Map<Key, number>, key: Key): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

function* rescue(stage: Stage, who: Character): Script {
  stage.rescue(who);
  yield 0;
}

/** Runs a game server for each seed, in pairs that share a fleet. */
export function runTrials(firstSeed: number, servers: number, seconds: number): Score {
  const score: Score = {
    playerHours: (servers * PLAYERS * seconds) / 3600,
    exits: 0,
    cases: new Map((Object.keys(FAULTS) as Fault[]).map((fault) => [fault, { all: 0, least: 0, full: 0 }])),
    falseAlarms: { least: new Map(), full: new Map() },
  };
  for (let seed = firstSeed; seed < firstSeed + servers; seed += 2) {
    const [first, second] = [new Trial(seed, score), new Trial(seed + 1, score)];
    while (first.stage.town.time < seconds) {
      first.advance(second);
      second.advance(first);
    }
  }
  return score;
}
