import { OpenAPIGenerator, type OpenAPI } from "@orpc/openapi";
import { traverseContractProcedures } from "@orpc/server";
import { ZodToJsonSchemaConverter } from "@orpc/zod/zod4";
import { PERMISSIONS } from "@/lib/access/roles";
import { API_PREFIX, IDEMPOTENCY_HEADER } from "@/lib/api/connect";
import { contract } from "@/lib/api/contract";
import type { Audience, RouteMeta } from "@/lib/api/contract/base";
import { KEY_HOURS } from "@/lib/server/core/changes/idempotency-key";
import { VERSION } from "@/lib/server/core/package";
import { KEY_PATTERN } from "./idempotency";

const DESCRIPTION =
  `Every path is under \`${API_PREFIX}\`, and this document is at [openapi.json](${API_PREFIX}/openapi.json).\n\n` +
  "A later version may add fields to answers, and their lists of codes, such as findings, causes and statuses, may grow. " +
  "Ignore a field that you do not know, and have a fallback for a code that you do not know.";

const FAILURE: OpenAPI.ResponseObject = {
  description: "A failure, as a code and a sentence. For bad input, data.fields has a message for each field.",
  content: {
    "application/json": {
      schema: {
        type: "object",
        required: ["code", "status", "message"],
        properties: { code: { type: "string" }, status: { type: "integer" }, message: { type: "string" }, data: {} },
      },
    },
  },
};

const IDEMPOTENCY_KEY: OpenAPI.ParameterObject = {
  name: IDEMPOTENCY_HEADER,
  in: "header",
  description:
    `Makes a write safe to send again. Use a new random key, such as a UUID, for each change that you intend. For ${KEY_HOURS} hours ` +
    "a repeat changes nothing and gets the first answer, with `Idempotent-Replayed: true`, and another request with the key gets 422.",
  schema: { type: "string", pattern: KEY_PATTERN.source },
};

export async function openApiDocument(): Promise<OpenAPI.Document> {
  const generator = new OpenAPIGenerator({ schemaConverters: [new ZodToJsonSchemaConverter()] });
  const document = await generator.generate(contract, {
    info: { title: "Motorpool", version: VERSION, description: DESCRIPTION },
    servers: [{ url: API_PREFIX }],
    components: {
      responses: { Failure: FAILURE },
      securitySchemes: {
        staff: {
          type: "http",
          scheme: "bearer",
          description: "An API token from the account page. The listed roles are alternatives.",
        },
        host: { type: "http", scheme: "bearer", description: "A game server's key." },
      },
    },
  });
  traverseContractProcedures({ router: contract, path: [] }, ({ contract: procedure, path: [section] }) => {
    const { route, meta } = procedure["~orpc"];
    const operation = document.paths![route.path!]![route.method!.toLowerCase() as "get"]!;
    operation.tags = [titleOf(section!)];
    operation.description = describeCallers((meta as RouteMeta).audience!);
    operation.security = securityOf((meta as RouteMeta).audience!);
    if (route.method === "DELETE" && (meta as RouteMeta).audience === "host") moveBodyToQuery(operation);
    if (route.method !== "GET") operation.parameters = [...(operation.parameters ?? []), IDEMPOTENCY_KEY];
    Object.assign(operation.responses!, { default: { $ref: "#/components/responses/Failure" } });
  });
  return document;
}

/** The sections of the reference that are not called what their part of the contract is. */
const TITLES: Record<string, string> = { host: "For game servers", hosts: "Game servers", tokens: "API tokens" };

function titleOf(section: string): string {
  const words = section.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return TITLES[section] ?? words[0]!.toUpperCase() + words.slice(1);
}

/** As `readHostBody` reads it. */
function moveBodyToQuery(operation: OpenAPI.OperationObject): void {
  const { content } = operation.requestBody as OpenAPI.RequestBodyObject;
  const { properties = {}, required = [] } = content["application/json"]!.schema as OpenAPI.SchemaObject;
  const query = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: "query",
    required: required.includes(name),
    schema,
  }));
  operation.parameters = [...(operation.parameters ?? []), ...(query as OpenAPI.ParameterObject[])];
  delete operation.requestBody;
}

function describeCallers(audience: Audience): string {
  if (audience === "public") return "Open to anyone.";
  return audience === "host" ? "Needs a game server's key." : `Needs the ${PERMISSIONS[audience].join(" or ")} role.`;
}

function securityOf(audience: Audience): OpenAPI.SecurityRequirementObject[] {
  if (audience === "public") return [];
  return audience === "host" ? [{ host: [] }] : PERMISSIONS[audience].map((role) => ({ staff: [role] }));
}
