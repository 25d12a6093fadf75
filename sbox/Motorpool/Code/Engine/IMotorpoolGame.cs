using Sandbox;

namespace Motorpool;

/// <summary>The interface that a game implements. The two objects let a rescue's traces ignore them.</summary>
public interface IMotorpoolGame : IGame
{
    GameObject? FindPawn(string characterId);

    GameObject? FindVehicle(string vehicleId);
}
