// The five-state chart twice. Both test the same conditions against the same facts, and tell of every transition.
import { createActor, createMachine } from "xstate";
import * as arrows from "@/lib/possession/arrows";
import { Coordinator } from "@/lib/possession/coordinator";
import type { Facts } from "@/lib/possession/host";
import { onFootSince, type Possessor, type State } from "@/lib/possession/states";

/** Takes one character round the chart so many times, and gives the number of transitions. */
export type Rounds = (rounds: number) => number;

/** In, lost, recovered in the seat, out, lost, recovered on foot: all seven arrows. */
export const TRANSITIONS_PER_ROUND = 8;

const CLAIM = { vehicle: "car", seat: "Driver" } as const;

class SmallWorld implements Facts<Possessor> {
  tick = 0;
  pawn = true;
  seated = false;
  suspended = false;
  vehicleResolves = (): boolean => !this.suspended;
  hasAccess = (): boolean => true;
  isInRange = (): boolean => true;
  seatIsFree = (): boolean => !this.seated;
  destinationFault = (): null => null;
  hasPawn = (): boolean => this.pawn;
  isAttached = (): boolean => this.seated;
  isListed = (): boolean => this.seated && !this.suspended;
  hasGroundAndRoom = (): boolean => true;
  sitDown = (): void => void (this.seated = true);
  getOut = (): void => void (this.seated = false);
}

type Chart = Record<"enter" | "exit" | "tick" | "verify" | "recoverPlayer" | "recoverVehicle", () => void>;

function goRound(world: SmallWorld, chart: Chart, rounds: number): void {
  for (let round = 0; round < rounds; round++) {
    chart.enter();
    world.tick++;
    chart.tick();
    world.suspended = true;
    chart.verify();
    world.suspended = false;
    chart.recoverVehicle();
    chart.exit();
    world.tick++;
    chart.tick();
    world.pawn = false;
    chart.verify();
    world.pawn = true;
    chart.recoverPlayer();
  }
}

export const coordinatorRounds: Rounds = (rounds) => {
  const world = new SmallWorld();
  const who = { id: "ada", possession: onFootSince(0) };
  let transitions = 0;
  const coordinator = new Coordinator<Possessor>(world, world, { enterTicks: 1, exitTicks: 1 }, ({ from, to }) => {
    if (from !== to) transitions++;
  });
  const chart: Chart = {
    enter: () => coordinator.enter(who, CLAIM),
    exit: () => coordinator.exit(who),
    tick: () => coordinator.advanceHandoffs(),
    verify: () => coordinator.verifyContext(who),
    recoverPlayer: () => coordinator.recoverPlayer(who),
    recoverVehicle: () => coordinator.recoverVehicle(who),
  };
  goRound(world, chart, rounds);
  return transitions;
};

interface Transition {
  target: State;
  guard: () => boolean;
  actions?: () => void;
}

export const xstateRounds: Rounds = (rounds) => {
  const world = new SmallWorld();
  const who = { id: "ada", possession: { ...onFootSince(0), claim: CLAIM } };
  const beginHandoff = (): void => void (who.possession.due = world.tick + 1);
  const along = ({ to, conditions, onFailure, from }: arrows.Arrow, action?: () => void): Transition[] => [
    { target: to, guard: () => conditions.every(({ test }) => test(world, who) === true), actions: action },
    ...(onFailure === null || from.includes(onFailure)
      ? []
      : [
          {
            target: onFailure,
            guard: () => conditions.some(({ test }) => ![true, "not-yet"].includes(test(world, who))),
          },
        ]),
  ];
  const verify = along(arrows.CONTEXT_LOST);
  const machine = createMachine({
    initial: "PlayerControlled",
    states: {
      PlayerControlled: { on: { enter: along(arrows.ENTER_REQUEST, beginHandoff), verify } },
      Entering: { on: { tick: along(arrows.ENTRY_COMMIT, world.sitDown), verify } },
      VehicleControlled: { on: { exit: along(arrows.EXIT_REQUEST, beginHandoff), verify } },
      Exiting: { on: { tick: along(arrows.EXIT_COMMIT, world.getOut), verify } },
      Unavailable: {
        on: { recoverPlayer: along(arrows.RECOVER_PLAYER), recoverVehicle: along(arrows.RECOVER_VEHICLE) },
      },
    } satisfies Record<State, object>,
  });

  const actor = createActor(machine).start();
  let transitions = 0;
  let state = actor.getSnapshot().value;
  actor.subscribe(({ value }) => {
    if (value !== state) transitions++;
    state = value;
  });
  const send = (type: keyof Chart) => () => actor.send({ type });
  const chart: Chart = {
    enter: send("enter"),
    exit: send("exit"),
    tick: send("tick"),
    verify: send("verify"),
    recoverPlayer: send("recoverPlayer"),
    recoverVehicle: send("recoverVehicle"),
  };
  goRound(world, chart, rounds);
  return transitions;
};
