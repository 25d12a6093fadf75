// The demo's town. Nobody in it is real, and its Steam IDs are below the range that Steam hands out.
import type { Level } from "@/lib/access/levels";
import { fold } from "@/lib/formats/fold";

export const idOf = (name: string): string => fold(name).replaceAll("'", "").replace(/\W+/g, "-");

export const GROUPS = {
  "Applejack Cabs": ["Dina Haddad", "Émile Roux", "Farid Rahimi", "Greta Søberg", "Hugo Brandt"],
  Paramedics: ["Imani Njoroge", "Jonas Weber", "Keiko Tanaka", "Luis Ibáñez"],
  Police: ["Mara Kowalczyk", "Niall O'Connor", "Olga Petrenko", "Priya Nair", "Quentin Blake"],
  Mechanics: ["Rosa Marchetti", "Sven Åkesson", "Tomás Ferreira"],
  "Orchard Crew": ["Uma Shrestha", "Viktor Halász", "Wren Abbott", "Ximena Quispe"],
} as const;

const UNATTACHED = [
  ...["Ada Okafor", "Bo Lindqvist", "Cy Moreau", "Yusuf Demir", "Zoë Vermeulen", "Arlo Finch", "Bea Castellanos"],
  ...["Callum Reid", "Delphine Aubert", "Eli Rosen", "Fen Zhao", "Gus Papadakis", "Hana Novák", "Ivo Marić"],
  ...["June Callaway", "Kofi Mensah", "Lena Fischer", "Milo Tran", "Nadia Karimova"],
];

export const CHARACTERS = [...UNATTACHED, ...Object.values(GROUPS).flat()].map((name, index) => ({
  id: idOf(name),
  name,
  steamId: index % 7 === 6 ? null : `7656119000${String(1_204_511 + index * 190_337)}`,
}));

type ModelKey = "sedan" | "taxi" | "van" | "ambulance" | "pickup";

/** An owner is a character or a group. */
export const VEHICLES: [plate: string, model: ModelKey, owner: string | null][] = [
  ["TAXI-12", "taxi", "Dina Haddad"],
  ["TAXI-14", "taxi", "Dina Haddad"],
  ["TAXI-21", "taxi", "Dina Haddad"],
  ["TAXI-33", "taxi", "Farid Rahimi"],
  ["AMB-01", "ambulance", "Imani Njoroge"],
  ["AMB-02", "ambulance", "Imani Njoroge"],
  ["AMB-03", "ambulance", "Imani Njoroge"],
  ["VAN-02", "van", "Kofi Mensah"],
  ["VAN-07", "van", "Yusuf Demir"],
  ["VAN-11", "van", "Uma Shrestha"],
  ["VAN-19", "van", null],
  ["PD-101", "sedan", "Police"],
  ["PD-102", "sedan", "Police"],
  ["PD-140", "pickup", "Police"],
  ["TOW-01", "pickup", "Rosa Marchetti"],
  ["FARM-04", "pickup", "Uma Shrestha"],
  ["FARM-09", "pickup", "Viktor Halász"],
  ["AJ-2207", "sedan", "Ada Okafor"],
  ["AJ-3158", "sedan", "Zoë Vermeulen"],
  ["AJ-4410", "sedan", "Callum Reid"],
  ["AJ-5093", "pickup", "Gus Papadakis"],
  ["AJ-6726", "sedan", "Hana Novák"],
  ["AJ-7381", "sedan", "Milo Tran"],
  ["AJ-8054", "van", "June Callaway"],
  ["AJ-9962", "sedan", null],
];

export const IMPOUND = { plate: "AJ-6726", reason: "Left across the ambulance bay", daysAgo: 2 };

export interface DemoGrant {
  plates: string[];
  /** A character or a group. */
  to: string;
  level: Level;
  reason: string;
  /** In days from now, which may be past. */
  ends?: number;
  revoked?: boolean;
}

export const GRANTS: DemoGrant[] = [
  { plates: ["TAXI-12", "TAXI-14", "TAXI-21"], to: "Applejack Cabs", level: "Drive", reason: "Company cab" },
  { plates: ["AMB-01", "AMB-02", "AMB-03"], to: "Paramedics", level: "Drive", reason: "On duty" },
  { plates: ["AMB-01", "AMB-02"], to: "Police", level: "Passenger", reason: "Escorting patients" },
  { plates: ["TOW-01"], to: "Mechanics", level: "Drive", reason: "Call-outs" },
  { plates: ["PD-140", "TAXI-21"], to: "Mechanics", level: "Use", reason: "Service contract", ends: 45 },
  { plates: ["FARM-04", "FARM-09", "VAN-11"], to: "Orchard Crew", level: "Drive", reason: "Harvest", ends: 20 },
  { plates: ["TAXI-14"], to: "Ada Okafor", level: "Passenger", reason: "Learning the routes" },
  { plates: ["TAXI-14"], to: "Ada Okafor", level: "Drive", reason: "Trial week", ends: -3 },
  { plates: ["AJ-2207"], to: "Bo Lindqvist", level: "Passenger", reason: "Shares the commute" },
  { plates: ["AJ-2207"], to: "Cy Moreau", level: "Drive", reason: "Borrowed while hers is at the garage", ends: 2 },
  { plates: ["AJ-3158"], to: "Arlo Finch", level: "Drive", reason: "Housemate" },
  { plates: ["AJ-3158"], to: "Eli Rosen", level: "Drive", reason: "Former housemate", revoked: true },
  { plates: ["AJ-4410"], to: "Bea Castellanos", level: "Passenger", reason: "Band practice" },
  { plates: ["AJ-4410"], to: "Bea Castellanos", level: "Drive", reason: "Driving to the gig", ends: 0.25 },
  { plates: ["AJ-5093"], to: "Sven Åkesson", level: "Drive", reason: "Test drive after repairs", ends: 1 },
  { plates: ["AJ-6726"], to: "Ivo Marić", level: "Drive", reason: "Family" },
  { plates: ["AJ-7381"], to: "Fen Zhao", level: "Passenger", reason: "Lift to work" },
  { plates: ["AJ-8054"], to: "Delphine Aubert", level: "Drive", reason: "Market stall", ends: 5 },
  { plates: ["AJ-8054"], to: "Lena Fischer", level: "Use", reason: "Keeps stock in the back" },
  { plates: ["VAN-02"], to: "Nadia Karimova", level: "Drive", reason: "Deliveries", ends: 60 },
  { plates: ["VAN-02"], to: "Eli Rosen", level: "Drive", reason: "Weekend deliveries", ends: -9 },
  { plates: ["VAN-07"], to: "Kofi Mensah", level: "Passenger", reason: "Helps with loading" },
  { plates: ["TAXI-33"], to: "Hugo Brandt", level: "Drive", reason: "Covers Sundays" },
];
