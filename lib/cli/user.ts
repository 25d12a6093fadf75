import { text } from "node:stream/consumers";
import { InvalidArgumentError, type Command } from "commander";
import { ROLES, type Role } from "@/lib/access/roles";
import { dataOption, type DataOptions } from "./options";

interface UserOptions extends DataOptions {
  name?: string;
  role?: Role[];
  passwordStdin?: boolean;
}

export function addUserCommands(program: Command): void {
  program
    .command("user")
    .description("manage staff")
    .command("add")
    .description("add a member of staff, or let one back in; prints a link to choose a password with")
    .argument("<email>")
    .option("--name <name>", "the name to show")
    .option("--role <roles>", `${ROLES.join(", ")}; several with commas (default for someone new: admin)`, collectRoles)
    .option("--password-stdin", "read the password from standard input, instead of printing a link")
    .addOption(dataOption())
    .action(addUser);
}

function collectRoles(list: string, earlier: Role[] = []): Role[] {
  const roles = list.split(",").map((role) => role.trim().toLowerCase() as Role);
  if (roles.some((role) => !ROLES.includes(role))) throw new InvalidArgumentError(`The roles are ${ROLES.join(", ")}.`);
  return [...earlier, ...roles];
}

async function addUser(email: string, options: UserOptions): Promise<void> {
  const password = options.passwordStdin ? (await text(process.stdin)).replace(/\r?\n$/, "") : undefined;
  const { withApi } = await import("./with-api");
  await withApi(options, async ({ api, publicUrl }) => {
    const { name, roles, link, twoStepReset } = await api.staff.admit({
      email,
      name: options.name,
      roles: options.role,
      password,
    });
    console.log(`${name} can sign in as ${roles.join(" and ")}.`);
    if (twoStepReset) console.log("Their two-step sign-in is reset. They can set it up again once signed in.");
    if (!link) return;
    // This terminal knows neither the server's port nor, often, its settings.
    const [server] = (await api.operation.instances()).items;
    const origin = publicUrl ?? server?.publicUrl ?? server?.url ?? "http://127.0.0.1:8080";
    console.log(`Choose a password with this one-time link:\n\n  ${origin}${link.path}\n`);
    if (!publicUrl && !server?.running)
      console.log("Start Motorpool first. If it is then at another address or port, put that in its place.");
  });
}
