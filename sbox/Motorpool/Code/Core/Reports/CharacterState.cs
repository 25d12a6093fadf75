namespace Motorpool;

/// <summary>
/// A character now. Each optional fact lets the support desk tell more, and null means "cannot tell".
/// </summary>
public sealed record CharacterState(string Id, bool Connected, PawnState? Pawn, bool IsInVehicle)
{
    public string? Name { get; init; }

    /// <summary>Lets support find someone whom the fleet does not have.</summary>
    public string? SteamId { get; init; }

    public Possession? State { get; init; }

    /// <summary>When that state began, by <see cref="IGame.GameTime"/>.</summary>
    public double? StateSince { get; init; }

    public InputRouting? Input { get; init; }

    /// <summary>The latest refused exit since sitting down, or <see cref="ExitRefusal.None"/>.</summary>
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]
    public ExitRefusal? ExitRefusal { get; init; }

    public Footing? Footing { get; init; }

    /// <summary>Shows a body in a seat, and keeps a dead player without a pawn out of support's queue.</summary>
    public Condition? Condition { get; init; }
}

/// <param name="Position">In the world, also while seated.</param>
/// <param name="Parent">The id of the vehicle that the pawn is attached to. A lift's is no fault.</param>
public sealed record PawnState(Point Position, string? Parent, Seat? Seat = null);

/// <summary>What the character's movement input reaches.</summary>
public sealed record InputRouting(bool Pawn, bool Vehicle);

/// <summary>How many seconds getting in and getting out take.</summary>
public sealed record HandoffDurations(double EnterDuration, double ExitDuration)
{
    /// <summary>The longest wait for a new pawn. Without it, Motorpool allows 7 seconds.</summary>
    public double? SpawnDuration { get; init; }

    /// <summary>The longest wait for a first pawn, loading included. Without it, Motorpool allows 3 minutes.</summary>
    public double? JoinDuration { get; init; }
}

public enum Possession { PlayerControlled, Entering, VehicleControlled, Exiting, Unavailable }

public enum Condition
{
    [JsonStringEnumMemberName("conscious")] Conscious,
    [JsonStringEnumMemberName("unconscious")] Unconscious,
    [JsonStringEnumMemberName("dead")] Dead,
}

public enum Footing
{
    [JsonStringEnumMemberName("clear")] Clear,
    [JsonStringEnumMemberName("overlapping")] Overlapping,
    [JsonStringEnumMemberName("below-ground")] BelowGround,
}
