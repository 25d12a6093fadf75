export const INVARIANTS = {
  "one-authority": "Input never reaches both a character's pawn and a vehicle.",
  "stable-has-authority": "In PlayerControlled and VehicleControlled, exactly one thing receives input.",
  "handoff-blocks-input": "In Entering, Exiting and Unavailable, nothing receives input.",
  "presentation-follows-state": "The camera, pose, prompt and IsInVehicle match the state.",
  "seat-matches-pawn": "Seats and seated pawns pair off one to one, with each pawn at its seat's offset.",
  "exit-is-valid": "Only a teleport may put someone down at an invalid destination.",
  "recovery-is-verified": "The only way out of Unavailable is a recovery arrow whose conditions held.",
  "handoff-ends": "No handoff outlasts its duration.",
} as const;

export type Invariant = keyof typeof INVARIANTS;
