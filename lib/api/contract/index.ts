import type {
  AnySchema,
  ContractRouterClient,
  InferContractRouterInputs,
  InferContractRouterOutputs,
  InferSchemaOutput,
} from "@orpc/contract";
import { access } from "./access";
import { account, providers } from "./account";
import { audit } from "./audit";
import { backups } from "./backups";
import { calls } from "./calls";
import { characters } from "./characters";
import { desk } from "./desk";
import { disagreements } from "./disagreements";
import { firstSteps } from "./first-steps";
import { grants } from "./grants";
import { groups } from "./groups";
import { host } from "./host";
import { hosts } from "./hosts";
import { models } from "./models";
import { operation } from "./operation";
import { replays } from "./replays";
import { rules } from "./rules";
import { scenarios } from "./scenarios";
import { seasons } from "./seasons";
import { sheets } from "./sheets";
import { invitations, session, setup, staff, tokens } from "./staff";
import { demo, system } from "./system";
import { vehicles } from "./vehicles";
import { webhooks } from "./webhooks";

export const contract = {
  system,
  session,
  providers,
  account,
  setup,
  invitations,
  staff,
  tokens,
  characters,
  vehicles,
  groups,
  grants,
  access,
  audit,
  sheets,
  models,
  scenarios,
  hosts,
  host,
  disagreements,
  desk,
  calls,
  rules,
  replays,
  demo,
  firstSteps,
  webhooks,
  backups,
  operation,
  seasons,
};

export type Api = ContractRouterClient<typeof contract>;
export type Inputs = InferContractRouterInputs<typeof contract>;
export type Outputs = InferContractRouterOutputs<typeof contract>;

type Parsed<Node> = Node extends { "~orpc": { inputSchema?: infer Schema extends AnySchema } }
  ? InferSchemaOutput<Schema>
  : { [Name in keyof Node]: Parsed<Node[Name]> };

/** `Inputs` as a handler gets them, with their defaults filled in. */
export type ParsedInputs = Parsed<typeof contract>;
