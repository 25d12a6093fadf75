namespace Motorpool;

/// <summary>A change to one vehicle. Where the local copy lacks the vehicle, Motorpool alone decides.</summary>
public abstract record VehicleChange(string VehicleId) : Change
{
    private protected const string IsImpounded = "This vehicle is impounded.";

    private protected string Route => $"vehicles/{Segment(VehicleId)}";

    private protected override string Label => $"{base.Label} of {VehicleId}";

    internal sealed override string? Objection(Fleet fleet) =>
        fleet.Find(VehicleId) is { } vehicle ? Objection(vehicle) : null;

    internal override Fleet ApplyTo(Fleet fleet, DateTimeOffset now) =>
        fleet.Find(VehicleId) is { } vehicle ? fleet.With(ApplyTo(vehicle, now)) : fleet;

    private protected virtual string? Objection(FleetVehicle vehicle) => null;

    private protected virtual FleetVehicle ApplyTo(FleetVehicle vehicle, DateTimeOffset now) => vehicle;

    private protected string? UnlessOwner(FleetVehicle vehicle, string deed) =>
        By is null || By == vehicle.OwnerId ? null : $"Only the owner can {deed}.";
}
