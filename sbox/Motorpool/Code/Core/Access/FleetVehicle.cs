namespace Motorpool;

/// <summary>A vehicle as Motorpool records it.</summary>
public sealed record FleetVehicle(string Id)
{
    public string? Plate { get; init; }
    public Named? Model { get; init; }
    public string? OwnerId { get; init; }
    public string? OwnerGroupId { get; init; }
    public Impoundment? Impound { get; init; }

    /// <summary>The model's published layout with this vehicle's overrides.</summary>
    public Offsets? Offsets { get; init; }

    public IReadOnlyList<Grant> Grants
    {
        get => Index.All;
        init => Index = new(value);
    }

    [JsonIgnore]
    public Owner Owner => new(OwnerId, OwnerGroupId);

    internal GrantIndex Index { get; private init; } = GrantIndex.Empty;

    /// <summary>A change of owner ends every grant.</summary>
    internal FleetVehicle OwnedBy(Owner owner) =>
        this with { OwnerId = owner.CharacterId, OwnerGroupId = owner.GroupId, Grants = [] };

    internal FleetVehicle WithoutGrants(Func<Grant, bool> ends) =>
        Grants.Any(ends) ? this with { Grants = Grants.Where(grant => !ends(grant)).ToArray() } : this;
}

/// <summary>A character, a group or nobody.</summary>
public sealed record Owner(string? CharacterId = null, string? GroupId = null)
{
    public static Owner Nobody { get; } = new();

    public static Owner Character(string id) => new(CharacterId: id);

    public static Owner Group(string id) => new(GroupId: id);
}

/// <summary>A key, held by a character or by a group.</summary>
public sealed record Grant(
    Level Level,
    string? CharacterId = null,
    string? GroupId = null,
    DateTimeOffset? Until = null);

/// <summary>Points in the vehicle's local space.</summary>
public sealed record Offsets(Point DriverSeatOffset, Point PassengerSeatOffset, Point ExitOffset);

public sealed record Impoundment(string Reason);

public sealed record Named(string Id, string Name);
