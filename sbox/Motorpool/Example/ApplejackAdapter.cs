// Copy this into the game's own Code folder: a library cannot see the game's types, so it is not compiled here.
// Applejack's source was not at hand. Its types and members stand for whatever the game calls them.
using System;
using System.Collections.Generic;
using System.Linq;
using Motorpool;
using Sandbox;

namespace Applejack.Vehicles;

/// <summary>Connects the host, and tells Motorpool who is where.</summary>
public sealed class ApplejackAdapter(IVehicleService vehicles, ICharacterService characters) : IMotorpoolGame
{
    /// <summary>Call it once when the scene starts, if Networking.IsHost.</summary>
    public Link Connect(Scene scene)
    {
        var link = MotorpoolSystem.Get(scene).Connect(this);
        link.Record(new UploadCharacters(characters.All
            .Select(who => new CharacterRow(who.Id.Value, who.Name, who.SteamId.ToString())).ToList()));
        link.Record(new UploadVehicles(vehicles.Registered
            .Select(car => new VehicleRow(car.Id.Value, car.Plate, car.ModelName, car.Owner?.Value)).ToList()));
        return link;
    }

    public Point Spawn => characters.SpawnPoint;

    public IEnumerable<CharacterState> Characters() => characters.Connected.Select(who =>
        new CharacterState(who.Id.Value, Connected: true, StateOf(who.Pawn), who.Pawn?.IsInVehicle ?? false)
        {
            Name = who.Name,
        });

    public IEnumerable<VehicleState> Vehicles() => vehicles.Spawned.Select(car =>
    {
        var seats = vehicles.OccupancyOf(car.Id);
        var (position, angles) = (car.WorldPosition, car.WorldRotation.Angles());
        return new VehicleState(car.Id.Value, position, angles, seats.Driver?.Value, seats.Passenger?.Value)
        {
            Scale = car.WorldScale,
            Offsets = new(car.DriverSeatOffset, car.PassengerSeatOffset, car.ExitOffset),
        };
    });

    public void ApplyOffsets(string vehicleId, Offsets offsets)
    {
        var car = vehicles.Find(new OwnableId(vehicleId)) ?? throw new InvalidOperationException("It is not spawned.");
        car.DriverSeatOffset = offsets.DriverSeatOffset;
        car.PassengerSeatOffset = offsets.PassengerSeatOffset;
        car.ExitOffset = offsets.ExitOffset;
    }

    public void FreeSeat(string vehicleId, Seat seat) =>
        vehicles.Vacate(new OwnableId(vehicleId), seat == Seat.Driver ? VehicleSeat.Driver : VehicleSeat.Passenger);

    public void PlaceOnFoot(string characterId, Point position)
    {
        var pawn = characters.EnsurePawn(new CharacterId(characterId));
        pawn.GameObject.SetParent(null);
        pawn.IsInVehicle = false;
        // A client moves its own pawn, so this must reach the pawn's owner, as /tp does.
        pawn.Teleport(position);
    }

    public GameObject? FindPawn(string characterId) => characters.Find(new CharacterId(characterId))?.Pawn?.GameObject;

    public GameObject? FindVehicle(string vehicleId) => vehicles.Find(new OwnableId(vehicleId))?.GameObject;

    static PawnState? StateOf(PawnComponent? pawn) =>
        pawn is { IsValid: true }
            ? new(pawn.WorldPosition, pawn.GameObject.Parent?.GetComponent<VehicleComponent>()?.Id.Value)
            : null;
}
