import { audit } from "@/lib/server/audit/routes";
import { demo } from "./routes/demo";
import { desk } from "./routes/desk";
import { host } from "./routes/host";
import { hosts } from "./routes/hosts";
import { sheets } from "@/lib/server/sheets/routes";
import { routes } from "./context";
import { access } from "./routes/access";
import { backups } from "./routes/backups";
import { characters } from "./routes/characters";
import { grants } from "./routes/grants";
import { groups } from "./routes/groups";
import { models } from "./routes/models";
import { scenarios } from "./routes/scenarios";
import { invitations, session, setup, staff, tokens } from "./routes/staff";
import { system } from "./routes/system";
import { vehicles } from "./routes/vehicles";

export const router = routes.router({
  system,
  session,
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
  desk,
  demo,
  backups,
});
