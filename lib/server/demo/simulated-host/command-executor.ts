import type { DeliveredCommand } from "@/lib/protocol/command-schema";
import { assumptionOf, sameAssumption, type Acknowledgement } from "@/lib/protocol/commands";
import { occupantsOf } from "@/lib/protocol/occupants";
import type { Town } from "@/lib/sandbox/builders/town";

/** Far more than can be open at once. */
const REMEMBERED = 1000;

/** A host's side of commands: each takes effect once, however often it is delivered. */
export class CommandExecutor {
  private readonly answers = new Map<string, Acknowledgement>();

  constructor(
    private readonly town: Town,
    private readonly bootId: string,
  ) {}

  /** `waited` is the seconds since the report that fetched the command was sent. */
  execute(command: DeliveredCommand, waited: number): Acknowledgement {
    const answer = this.answers.get(command.id) ?? { id: command.id, ...this.carryOut(command, waited) };
    this.answers.set(command.id, answer);
    if (this.answers.size > REMEMBERED) this.answers.delete(this.answers.keys().next().value!);
    return answer;
  }

  private carryOut(command: DeliveredCommand, waited: number): Omit<Acknowledgement, "id"> {
    const { character: who, seat, assumes, expiresIn } = command;
    if (waited > expiresIn) return { outcome: "refused", detail: "The command arrived too late." };
    const actual = assumptionOf(this.bootId, occupantsOf(this.town.report()).get(who));
    if (!sameAssumption(assumes, actual))
      return { outcome: "refused", detail: "The character has got in or out since the command was sent." };
    this.town.apply(seat ? { do: "freeSeat", ...seat } : { do: "rescue", who });
    return { outcome: "done" };
  }
}
