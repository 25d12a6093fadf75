namespace Motorpool;

/// <summary>What Motorpool needs of the game. Every member is called on the game's thread.</summary>
public interface IGame
{
    /// <summary>Everyone who is connected. Asked twice a second.</summary>
    IEnumerable<CharacterState> Characters();

    /// <summary>Every spawned vehicle, with who holds its seats. Asked twice a second.</summary>
    IEnumerable<VehicleState> Vehicles();

    /// <summary>Where a rescue puts someone who has no clear ground nearby.</summary>
    Point Spawn { get; }

    /// <summary>Called whenever a vehicle's <see cref="VehicleState.Offsets"/> are not the published ones.</summary>
    void ApplyOffsets(string vehicleId, Offsets offsets);

    /// <summary>Marks the seat as free, and moves nobody.</summary>
    void FreeSeat(string vehicleId, Seat seat);

    /// <summary>Detaches the pawn, or spawns one, and gives the player control of it, at rest at this spot.</summary>
    void PlaceOnFoot(string characterId, Point position);

    /// <summary>Return true after rescuing the character in the game's own way, in place of the default.</summary>
    bool TryRescue(string characterId) => false;

    /// <summary>The clock, in seconds, that <see cref="CharacterState.StateSince"/> and exit refusals use.</summary>
    double? GameTime => null;

    HandoffDurations? HandoffDurations => null;
}
