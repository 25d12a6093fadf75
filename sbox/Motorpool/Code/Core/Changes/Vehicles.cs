namespace Motorpool;

/// <summary>A vehicle has come into the world. <c>Model</c> is a model's name or id in Motorpool.</summary>
public sealed record AddVehicle(string VehicleId, string? Plate, string? Model, Owner Owner) : VehicleChange(VehicleId)
{
    private protected override (string, string, Fields) Call =>
        ("POST", "vehicles", new Fields().Add("vehicles", new[] { Row }));

    VehicleRow Row => new(VehicleId, Plate, Model, Owner.CharacterId, Owner.GroupId);

    internal override Fleet ApplyTo(Fleet fleet, DateTimeOffset now) =>
        fleet.Find(VehicleId) is null
            ? fleet.With(new FleetVehicle(VehicleId) { Plate = Plate }.OwnedBy(Owner))
            : fleet;
}

/// <summary>
/// Changes the owner, if it is still the seller, and ends the grants. The game itself is
/// <see cref="Owner.Nobody"/>.
/// </summary>
public sealed record SellVehicle(string VehicleId, Owner Seller, Owner Buyer, decimal? Price = null)
    : VehicleChange(VehicleId)
{
    private protected override (string, string, Fields) Call =>
        ("POST", $"{Route}/sales", new Fields()
            .Add("buyerId", Buyer.CharacterId)
            .Optional("buyerGroupId", Buyer.GroupId)
            .Add("expectedOwnerId", Seller.CharacterId)
            .Optional("expectedOwnerGroupId", Seller.GroupId)
            .Optional("price", Price));

    private protected override string? Objection(FleetVehicle vehicle) =>
        vehicle.Impound is not null ? IsImpounded : vehicle.Owner != Seller ? "This vehicle has another owner." : null;

    private protected override FleetVehicle ApplyTo(FleetVehicle vehicle, DateTimeOffset now) =>
        Buyer == Seller ? vehicle : vehicle.OwnedBy(Buyer);
}

public sealed record ChangePlate(string VehicleId, string Plate) : VehicleChange(VehicleId)
{
    private protected override (string, string, Fields) Call => ("PATCH", Route, new Fields().Add("plate", Plate));

    private protected override FleetVehicle ApplyTo(FleetVehicle vehicle, DateTimeOffset now) =>
        vehicle with { Plate = Plate };
}

/// <summary>Suspends everyone's access, and keeps the owner and the keys. The game decides who may do it.</summary>
public sealed record ImpoundVehicle(string VehicleId, string Reason) : VehicleChange(VehicleId)
{
    private protected override (string, string, Fields) Call =>
        ("POST", $"{Route}/impound", new Fields().Add("reason", Reason));

    private protected override FleetVehicle ApplyTo(FleetVehicle vehicle, DateTimeOffset now) =>
        vehicle with { Impound = new(Reason) };
}

public sealed record ReleaseVehicle(string VehicleId) : VehicleChange(VehicleId)
{
    private protected override (string, string, Fields) Call => ("DELETE", $"{Route}/impound", new());

    private protected override FleetVehicle ApplyTo(FleetVehicle vehicle, DateTimeOffset now) =>
        vehicle with { Impound = null };
}

/// <summary>The vehicle is gone for good, and not just despawned.</summary>
public sealed record RemoveVehicle(string VehicleId) : VehicleChange(VehicleId)
{
    private protected override (string, string, Fields) Call => ("DELETE", Route, new());

    internal override Fleet ApplyTo(Fleet fleet, DateTimeOffset now) => fleet.WithoutVehicle(VehicleId);
}
