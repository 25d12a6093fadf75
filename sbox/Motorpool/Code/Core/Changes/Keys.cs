namespace Motorpool;

/// <summary>
/// Gives a character a key, in place of any that they have. Count <c>Until</c> from <see cref="Link.Now"/>.
/// </summary>
public sealed record LendKey(string VehicleId, string CharacterId, Level Level, DateTimeOffset? Until = null)
    : VehicleChange(VehicleId)
{
    private protected override (string, string, Fields) Call =>
        ("POST", $"{Route}/grants", new Fields()
            .Add("characterId", CharacterId)
            .Add("level", Level)
            .Add("until", Until));

    private protected override string? Objection(FleetVehicle vehicle) =>
        UnlessOwner(vehicle, "lend a key") ?? (vehicle.Impound is null ? null : IsImpounded);

    private protected override FleetVehicle ApplyTo(FleetVehicle vehicle, DateTimeOffset now)
    {
        if (Until <= now) return vehicle;
        var others = vehicle.Grants.Where(grant => grant.CharacterId != CharacterId);
        return vehicle with { Grants = others.Append(new(Level, CharacterId, Until: Until)).ToArray() };
    }
}

/// <summary>The owner takes a key back, or its holder hands it in.</summary>
public sealed record ReturnKey(string VehicleId, string CharacterId) : VehicleChange(VehicleId)
{
    private protected override (string, string, Fields) Call =>
        ("DELETE", $"{Route}/grants/{Segment(CharacterId)}", new());

    private protected override string? Objection(FleetVehicle vehicle) =>
        By == CharacterId ? null : UnlessOwner(vehicle, "take a key back");

    private protected override FleetVehicle ApplyTo(FleetVehicle vehicle, DateTimeOffset now) =>
        vehicle.WithoutGrants(grant => grant.CharacterId == CharacterId);
}

/// <summary>Ends all the vehicle's grants.</summary>
public sealed record ChangeLocks(string VehicleId) : VehicleChange(VehicleId)
{
    private protected override (string, string, Fields) Call => ("POST", $"{Route}/locks", new());

    private protected override string? Objection(FleetVehicle vehicle) => UnlessOwner(vehicle, "change the locks");

    private protected override FleetVehicle ApplyTo(FleetVehicle vehicle, DateTimeOffset now) =>
        vehicle with { Grants = [] };
}
