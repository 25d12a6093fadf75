import { access } from "@/lib/server/fleet/access/routes";
import { audit } from "@/lib/server/audit/routes";
import { demo } from "./routes/demo";
import { desk } from "./routes/desk";
import { characters } from "@/lib/server/fleet/characters";
import { grants } from "@/lib/server/fleet/grants";
import { groups } from "@/lib/server/fleet/groups";
import { vehicles } from "@/lib/server/fleet/vehicles";
import { host } from "./routes/host";
import { hosts } from "./routes/hosts";
import { sheets } from "@/lib/server/sheets/routes";
import { routes } from "./context";
import { backups } from "./routes/backups";
import { models } from "./routes/models";
import { scenarios } from "./routes/scenarios";
import { invitations, session, setup, staff, tokens } from "./routes/staff";
import { system } from "./routes/system";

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
