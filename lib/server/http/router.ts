import { access } from "@/lib/server/fleet/access/routes";
import { audit } from "@/lib/server/audit/routes";
import { demo } from "@/lib/server/demo/routes";
import { desk } from "@/lib/server/hosts/desk/routes";
import { characters } from "@/lib/server/fleet/characters";
import { grants } from "@/lib/server/fleet/grants";
import { groups } from "@/lib/server/fleet/groups";
import { vehicles } from "@/lib/server/fleet/vehicles";
import { host } from "@/lib/server/hosts/host-routes";
import { hosts } from "@/lib/server/hosts/routes";
import { sheets } from "@/lib/server/sheets/routes";
import { routes } from "./context";
import { backups } from "./routes/backups";
import { models } from "./routes/models";
import { scenarios } from "./routes/scenarios";
import { invitations, session, setup, staff, tokens } from "./routes/staff";
import { system } from "./system";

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
