namespace Motorpool;

internal sealed record HeldSeat(string Vehicle, Seat Seat);

/// <summary>Who is where at one moment, copied from the game so that another thread can read it.</summary>
internal sealed record Occupancy(
    CharacterState[] Characters,
    VehicleState[] Vehicles,
    double? Time,
    HandoffDurations? Settings)
{
    public static Occupancy Of(IGame game) =>
        new(game.Characters().ToArray(), game.Vehicles().ToArray(), game.GameTime, game.HandoffDurations);

    public CharacterState? Character(string id) => Characters.FirstOrDefault(character => character.Id == id);

    public VehicleState? Vehicle(string? id) => Vehicles.FirstOrDefault(vehicle => vehicle.Id == id);

    public IEnumerable<HeldSeat> SeatsOf(string characterId)
    {
        foreach (var vehicle in Vehicles)
        {
            if (vehicle.Driver == characterId) yield return new(vehicle.Id, Seat.Driver);
            if (vehicle.Passenger == characterId) yield return new(vehicle.Id, Seat.Passenger);
        }
    }
}
