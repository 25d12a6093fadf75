import { routes } from "./context";
import { access } from "./routes/access";
import { account, providers } from "./routes/account";
import { audit } from "./routes/audit";
import { backups } from "./routes/backups";
import { calls } from "./routes/calls";
import { characters } from "./routes/characters";
import { demo } from "./routes/demo";
import { desk } from "./routes/desk";
import { disagreements } from "./routes/disagreements";
import { firstSteps } from "./routes/first-steps";
import { grants } from "./routes/grants";
import { groups } from "./routes/groups";
import { host } from "./routes/host";
import { hosts } from "./routes/hosts";
import { models } from "./routes/models";
import { operation } from "./routes/operation";
import { replays } from "./routes/replays";
import { rules } from "./routes/rules";
import { scenarios } from "./routes/scenarios";
import { seasons } from "./routes/seasons";
import { sheets } from "./routes/sheets";
import { invitations, session, setup, staff, tokens } from "./routes/staff";
import { system } from "./routes/system";
import { vehicles } from "./routes/vehicles";
import { webhooks } from "./routes/webhooks";

export const router = routes.router({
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
});
